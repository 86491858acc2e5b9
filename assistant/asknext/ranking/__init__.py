"""From a moment to the questions to offer, the reasons for them, and the advice to stop."""
