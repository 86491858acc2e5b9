title: Why won't it print?
description: A help desk's first questions. The probabilities are model-labelled estimates that use will correct.
hypotheses:
  - {id: jam, text: A paper jam}
  - {id: toner, text: The toner is empty}
  - {id: network, text: The printer is off the network}
  - {id: driver, text: A broken driver on this computer}
questions:
  - id: others
    text: Can your colleagues print to it?
    likelihood: {jam: 0.02, toner: 0.05, network: 0.05, driver: 0.97}
  - id: light
    text: Is a warning light on?
    likelihood: {jam: 0.97, toner: 0.95, network: 0.1, driver: 0.03}
  - id: page
    text: What comes out when you make a copy?
    answers: [a good copy, a faint copy, nothing]
    cost: 2
    likelihood:
      jam: [0.02, 0.02, 0.96]
      toner: [0.03, 0.92, 0.05]
      network: [0.96, 0.02, 0.02]
      driver: [0.96, 0.02, 0.02]
  - id: listed
    text: Does your computer show it as offline?
    likelihood: {jam: 0.1, toner: 0.05, network: 0.95, driver: 0.3}
decisions:
  - {id: visit, text: Send a technician, payoffs: {jam: 8, toner: 5, network: 8, driver: -3}}
  - {id: post, text: Send a cartridge, payoffs: {jam: -2, toner: 10, network: -2, driver: -2}}
  - {id: reinstall, text: Reinstall the driver, payoffs: {jam: -1, toner: -1, network: -1, driver: 10}}
