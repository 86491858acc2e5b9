"""Times for every feature through every interface, each beside a floor or a peer."""
