title: Twenty questions about animals
description: >-
  Think of a well-known animal, and answer from what you know. Its probabilities are model-labelled estimates
  that use will correct: say at the end which animal it was, even one that is not on the list.
settings: {confidence: 0.95}  # above the default: a guess can afford a question or two more

# The animals that people think of most readily have the higher priors.
hypotheses:
  - {id: dog, prior: 3, text: A dog}
  - {id: cat, prior: 3, text: A cat}
  - {id: rabbit, prior: 2, text: A rabbit}
  - {id: hamster, prior: 1, text: A hamster}
  - {id: mouse, prior: 2, text: A mouse or rat}
  - {id: squirrel, prior: 1, text: A squirrel}
  - {id: hedgehog, prior: 1, text: A hedgehog}
  - {id: bat, prior: 1, text: A bat}
  - {id: horse, prior: 3, text: A horse}
  - {id: donkey, prior: 1, text: A donkey}
  - {id: cow, prior: 2, text: A cow}
  - {id: pig, prior: 2, text: A pig}
  - {id: sheep, prior: 2, text: A sheep}
  - {id: goat, prior: 1, text: A goat}
  - {id: camel, prior: 1, text: A camel}
  - {id: deer, prior: 1, text: A deer}
  - {id: fox, prior: 2, text: A fox}
  - {id: wolf, prior: 2, text: A wolf}
  - {id: brown-bear, prior: 2, text: A brown bear}
  - {id: polar-bear, prior: 1, text: A polar bear}
  - {id: panda, prior: 2, text: A panda}
  - {id: lion, prior: 3, text: A lion}
  - {id: tiger, prior: 3, text: A tiger}
  - {id: cheetah, prior: 1, text: A cheetah}
  - {id: elephant, prior: 3, text: An elephant}
  - {id: giraffe, prior: 3, text: A giraffe}
  - {id: zebra, prior: 2, text: A zebra}
  - {id: rhinoceros, prior: 1, text: A rhinoceros}
  - {id: hippopotamus, prior: 1, text: A hippopotamus}
  - {id: gorilla, prior: 1, text: A gorilla}
  - {id: monkey, prior: 2, text: A monkey}
  - {id: kangaroo, prior: 2, text: A kangaroo}
  - {id: koala, prior: 1, text: A koala}
  - {id: sloth, prior: 1, text: A sloth}
  - {id: beaver, prior: 1, text: A beaver}
  - {id: raccoon, prior: 1, text: A raccoon}
  - {id: whale, prior: 2, text: A whale}
  - {id: dolphin, prior: 2, text: A dolphin}
  - {id: seal, prior: 1, text: A seal}
  - {id: chicken, prior: 2, text: A chicken}
  - {id: duck, prior: 2, text: A duck}
  - {id: swan, prior: 1, text: A swan}
  - {id: eagle, prior: 2, text: An eagle}
  - {id: owl, prior: 2, text: An owl}
  - {id: parrot, prior: 2, text: A parrot}
  - {id: pigeon, prior: 1, text: A pigeon}
  - {id: crow, prior: 1, text: A crow}
  - {id: penguin, prior: 3, text: A penguin}
  - {id: ostrich, prior: 1, text: An ostrich}
  - {id: flamingo, prior: 1, text: A flamingo}
  - {id: peacock, prior: 1, text: A peacock}
  - {id: snake, prior: 2, text: A snake}
  - {id: crocodile, prior: 2, text: A crocodile or alligator}
  - {id: turtle, prior: 2, text: A turtle or tortoise}
  - {id: lizard, prior: 1, text: A lizard}
  - {id: frog, prior: 2, text: A frog}
  - {id: shark, prior: 2, text: A shark}
  - {id: goldfish, prior: 2, text: A goldfish}
  - {id: salmon, prior: 1, text: A salmon}
  - {id: seahorse, prior: 1, text: A seahorse}
  - {id: octopus, prior: 2, text: An octopus}
  - {id: jellyfish, prior: 1, text: A jellyfish}
  - {id: crab, prior: 1, text: A crab}
  - {id: starfish, prior: 1, text: A starfish}
  - {id: snail, prior: 1, text: A snail}
  - {id: earthworm, prior: 1, text: An earthworm}
  - {id: spider, prior: 2, text: A spider}
  - {id: scorpion, prior: 1, text: A scorpion}
  - {id: ant, prior: 1, text: An ant}
  - {id: bee, prior: 2, text: A bee}
  - {id: butterfly, prior: 2, text: A butterfly}
  - {id: mosquito, prior: 1, text: A mosquito}
  - {id: housefly, prior: 1, text: A housefly}
  - {id: ladybird, prior: 1, text: A ladybird (ladybug)}

# A likelihood is the share of people who would say yes, so it allows for doubt and for common mistakes, such
# as calling a spider an insect. p_yes stands for every animal left out.
questions:
  # Its kind
  - id: mammal
    text: Is it a mammal?
    topic: kind
    help: Mammals feed their young on milk.
    p_yes: 0.02
    likelihood: {dog: 0.98, cat: 0.98, rabbit: 0.98, hamster: 0.98, mouse: 0.98, squirrel: 0.98,
      hedgehog: 0.98, horse: 0.98, donkey: 0.98, cow: 0.98, pig: 0.98, sheep: 0.98, goat: 0.98, camel: 0.98,
      deer: 0.98, fox: 0.98, wolf: 0.98, brown-bear: 0.98, polar-bear: 0.98, panda: 0.98, lion: 0.98,
      tiger: 0.98, cheetah: 0.98, elephant: 0.98, giraffe: 0.98, zebra: 0.98, rhinoceros: 0.98,
      hippopotamus: 0.98, gorilla: 0.98, monkey: 0.98, kangaroo: 0.98, koala: 0.98, sloth: 0.98, beaver: 0.98,
      raccoon: 0.98, seal: 0.9, bat: 0.85, whale: 0.85, dolphin: 0.85, penguin: 0.1, shark: 0.1}
  - id: bird
    text: Is it a bird?
    topic: kind
    p_yes: 0.02
    likelihood: {duck: 0.98, swan: 0.98, eagle: 0.98, owl: 0.98, parrot: 0.98, pigeon: 0.98, crow: 0.98,
      ostrich: 0.98, flamingo: 0.98, peacock: 0.98, chicken: 0.93, penguin: 0.93, bat: 0.06}
  - id: reptile
    text: Is it a reptile?
    topic: kind
    p_yes: 0.02
    likelihood: {snake: 0.97, crocodile: 0.97, lizard: 0.97, turtle: 0.88, frog: 0.25}
  - id: fish
    text: Is it a fish?
    topic: kind
    p_yes: 0.02
    likelihood: {goldfish: 0.98, salmon: 0.98, shark: 0.88, seahorse: 0.65, jellyfish: 0.25, starfish: 0.25,
      whale: 0.12, dolphin: 0.12, octopus: 0.12}
  - id: insect
    text: Is it an insect?
    topic: kind
    p_yes: 0.02
    likelihood: {ant: 0.97, bee: 0.97, mosquito: 0.97, housefly: 0.97, ladybird: 0.97, butterfly: 0.93,
      spider: 0.35, scorpion: 0.35, snail: 0.15, earthworm: 0.15}
  - id: cat-family
    text: Is it in the cat family?
    topic: kind
    p_yes: 0.02
    likelihood: {cat: 0.98, lion: 0.98, tiger: 0.98, cheetah: 0.98}
  - id: dog-family
    text: Is it in the dog family?
    topic: kind
    p_yes: 0.02
    likelihood: {dog: 0.98, wolf: 0.98, fox: 0.8, raccoon: 0.08}
  - id: bear-family
    text: Is it a kind of bear?
    topic: kind
    p_yes: 0.02
    likelihood: {brown-bear: 0.98, polar-bear: 0.98, panda: 0.9, koala: 0.35}
  - id: primate
    text: Is it a monkey or an ape?
    topic: kind
    p_yes: 0.02
    likelihood: {gorilla: 0.98, monkey: 0.98, sloth: 0.12}
  - id: rodent
    text: Is it a rodent?
    topic: kind
    p_yes: 0.02
    likelihood: {mouse: 0.97, hamster: 0.92, squirrel: 0.85, beaver: 0.75, rabbit: 0.35, hedgehog: 0.35,
      bat: 0.2, raccoon: 0.2}

  # Its body
  - id: four-legs
    text: Does it walk on four legs?
    topic: body
    p_yes: 0.02
    likelihood: {dog: 0.98, cat: 0.98, hamster: 0.98, mouse: 0.98, hedgehog: 0.98, horse: 0.98, donkey: 0.98,
      cow: 0.98, pig: 0.98, sheep: 0.98, goat: 0.98, camel: 0.98, deer: 0.98, fox: 0.98, wolf: 0.98,
      brown-bear: 0.98, polar-bear: 0.98, panda: 0.98, lion: 0.98, tiger: 0.98, cheetah: 0.98, elephant: 0.98,
      giraffe: 0.98, zebra: 0.98, rhinoceros: 0.98, hippopotamus: 0.98, crocodile: 0.95, lizard: 0.95,
      rabbit: 0.9, squirrel: 0.9, beaver: 0.9, raccoon: 0.9, turtle: 0.8, koala: 0.75, frog: 0.6,
      gorilla: 0.5, monkey: 0.4, sloth: 0.4, kangaroo: 0.08, seal: 0.08, bat: 0.04}
  - id: bigger-than-person
    text: Is it heavier than a grown person?
    topic: body
    help: Think of a typical adult of its kind.
    p_yes: 0.02
    likelihood: {horse: 0.98, cow: 0.98, camel: 0.98, brown-bear: 0.98, polar-bear: 0.98, elephant: 0.98,
      giraffe: 0.98, zebra: 0.98, rhinoceros: 0.98, hippopotamus: 0.98, whale: 0.98, lion: 0.95, tiger: 0.95,
      gorilla: 0.95, crocodile: 0.95, donkey: 0.9, dolphin: 0.9, shark: 0.9, panda: 0.8, pig: 0.75,
      seal: 0.75, ostrich: 0.65, deer: 0.55, kangaroo: 0.4, sheep: 0.35, wolf: 0.25, cheetah: 0.25,
      goat: 0.15, turtle: 0.15, dog: 0.06, snake: 0.06, octopus: 0.06}
  - id: bigger-than-car
    text: Is it longer than a car?
    topic: body
    p_yes: 0.02
    likelihood: {whale: 0.97, elephant: 0.6, giraffe: 0.45, crocodile: 0.45, shark: 0.45, rhinoceros: 0.3,
      hippopotamus: 0.3, snake: 0.12, camel: 0.08, dolphin: 0.08}
  - id: fits-in-hand
    text: Could it sit in the palm of your hand?
    topic: body
    help: Think of a typical adult of its kind.
    p_yes: 0.02
    likelihood: {hamster: 0.98, mouse: 0.98, snail: 0.98, earthworm: 0.98, spider: 0.98, scorpion: 0.98,
      ant: 0.98, bee: 0.98, butterfly: 0.98, mosquito: 0.98, housefly: 0.98, ladybird: 0.98, frog: 0.95,
      goldfish: 0.95, seahorse: 0.95, lizard: 0.8, starfish: 0.8, hedgehog: 0.7, bat: 0.7, crab: 0.7,
      squirrel: 0.5, pigeon: 0.35, jellyfish: 0.35, parrot: 0.25, turtle: 0.25, rabbit: 0.15, crow: 0.15,
      snake: 0.15, owl: 0.08, octopus: 0.08}
  - id: fur
    text: Is it covered in fur, hair or wool?
    topic: body
    p_yes: 0.02
    likelihood: {dog: 0.97, cat: 0.97, rabbit: 0.97, hamster: 0.97, mouse: 0.97, squirrel: 0.97, sheep: 0.97,
      fox: 0.97, wolf: 0.97, brown-bear: 0.97, polar-bear: 0.97, panda: 0.97, lion: 0.97, tiger: 0.97,
      cheetah: 0.97, gorilla: 0.97, monkey: 0.97, kangaroo: 0.97, koala: 0.97, sloth: 0.97, beaver: 0.97,
      raccoon: 0.97, bat: 0.85, horse: 0.85, donkey: 0.85, goat: 0.85, camel: 0.85, deer: 0.85, cow: 0.75,
      giraffe: 0.75, zebra: 0.75, seal: 0.4, hedgehog: 0.3, bee: 0.3, pig: 0.2, spider: 0.2, elephant: 0.07,
      rhinoceros: 0.07, hippopotamus: 0.07, penguin: 0.07}
  - id: legless
    text: Is it without legs?
    topic: body
    help: Fins, flippers and tentacles are not legs.
    p_yes: 0.02
    likelihood: {whale: 0.98, dolphin: 0.98, snake: 0.98, shark: 0.98, goldfish: 0.98, salmon: 0.98,
      seahorse: 0.98, snail: 0.98, earthworm: 0.98, jellyfish: 0.9, seal: 0.8, starfish: 0.6, octopus: 0.4,
      turtle: 0.08}
  - id: many-legs
    text: Does it have eight or more legs or arms?
    topic: body
    p_yes: 0.02
    likelihood: {octopus: 0.96, spider: 0.96, crab: 0.8, scorpion: 0.8, jellyfish: 0.3, starfish: 0.08,
      ant: 0.08, bee: 0.05, butterfly: 0.05, mosquito: 0.05, housefly: 0.05, ladybird: 0.05}
  - id: hooves
    text: Does it have hooves?
    topic: body
    p_yes: 0.02
    likelihood: {horse: 0.97, donkey: 0.97, cow: 0.97, sheep: 0.97, goat: 0.97, deer: 0.97, zebra: 0.97,
      giraffe: 0.85, pig: 0.8, camel: 0.7, rhinoceros: 0.45, hippopotamus: 0.3, elephant: 0.12}
  - id: horns
    text: Can it have horns or antlers?
    topic: body
    help: Tusks and feelers don't count.
    p_yes: 0.02
    likelihood: {goat: 0.97, deer: 0.97, rhinoceros: 0.97, cow: 0.8, sheep: 0.65, giraffe: 0.5, elephant: 0.1,
      lizard: 0.1, snail: 0.1}
  - id: shell
    text: Does it have a hard shell?
    topic: body
    p_yes: 0.02
    likelihood: {turtle: 0.98, snail: 0.98, crab: 0.95, scorpion: 0.55, ladybird: 0.55, starfish: 0.25,
      crocodile: 0.12, seahorse: 0.12, ant: 0.12}
  - id: long-neck
    text: Does it have a long neck?
    topic: body
    p_yes: 0.02
    likelihood: {giraffe: 0.98, ostrich: 0.98, swan: 0.96, flamingo: 0.96, camel: 0.75, peacock: 0.45,
      horse: 0.35, deer: 0.25, zebra: 0.25, donkey: 0.2, duck: 0.2, snake: 0.2, turtle: 0.2}
  - id: long-tail
    text: Does it have a long tail?
    topic: body
    p_yes: 0.02
    likelihood: {cat: 0.95, mouse: 0.95, squirrel: 0.95, lion: 0.95, tiger: 0.95, cheetah: 0.95, monkey: 0.95,
      kangaroo: 0.95, peacock: 0.95, crocodile: 0.95, lizard: 0.95, fox: 0.88, horse: 0.8, wolf: 0.8,
      raccoon: 0.8, scorpion: 0.8, dog: 0.7, cow: 0.7, seahorse: 0.7, donkey: 0.6, zebra: 0.6, beaver: 0.6,
      parrot: 0.6, snake: 0.6, giraffe: 0.5, camel: 0.4, elephant: 0.4, whale: 0.4, dolphin: 0.4, shark: 0.4,
      rhinoceros: 0.2, goldfish: 0.2, salmon: 0.2, pig: 0.12, deer: 0.12, seal: 0.12, eagle: 0.12, crow: 0.12,
      sheep: 0.07, goat: 0.07, hippopotamus: 0.07, chicken: 0.07, pigeon: 0.07, ostrich: 0.07, flamingo: 0.07}
  - id: big-ears
    text: Is it known for its long or large ears?
    topic: body
    p_yes: 0.02
    likelihood: {rabbit: 0.97, elephant: 0.97, donkey: 0.8, mouse: 0.45, bat: 0.45, koala: 0.45, fox: 0.35,
      kangaroo: 0.35, dog: 0.2, deer: 0.2, horse: 0.1, cow: 0.1, pig: 0.1, goat: 0.1, giraffe: 0.1,
      monkey: 0.1}
  - id: trunk
    text: Does it have a trunk?
    topic: body
    p_yes: 0.02
    likelihood: {elephant: 0.98}
  - id: hump
    text: Does it have a hump or two on its back?
    topic: body
    p_yes: 0.02
    likelihood: {camel: 0.98, brown-bear: 0.15, whale: 0.15}
  - id: spines
    text: Is it covered in spines or prickles?
    topic: body
    p_yes: 0.02
    likelihood: {hedgehog: 0.98, starfish: 0.4, seahorse: 0.2, lizard: 0.1}
  - id: pincers
    text: Does it have pincers?
    topic: body
    p_yes: 0.02
    likelihood: {crab: 0.97, scorpion: 0.93, ant: 0.4, spider: 0.15}
  - id: tentacles
    text: Does it have long, soft tentacles?
    topic: body
    p_yes: 0.02
    likelihood: {octopus: 0.97, jellyfish: 0.93, starfish: 0.15, snail: 0.1}
  - id: star-shaped
    text: Is it shaped like a star?
    topic: body
    p_yes: 0.02
    likelihood: {starfish: 0.98, octopus: 0.06}
  - id: wool
    text: Is it kept for its wool?
    topic: body
    p_yes: 0.02
    likelihood: {sheep: 0.98, goat: 0.2, camel: 0.1, rabbit: 0.05}
  - id: mane
    text: Does it, or the male, have a mane?
    topic: body
    p_yes: 0.02
    likelihood: {lion: 0.97, horse: 0.93, zebra: 0.8, donkey: 0.65, giraffe: 0.4, camel: 0.1, wolf: 0.1}

  # Its colours
  - id: stripes
    text: Does it have stripes?
    topic: colours
    p_yes: 0.02
    likelihood: {tiger: 0.98, zebra: 0.98, bee: 0.93, raccoon: 0.65, cat: 0.35, snake: 0.35, lizard: 0.2,
      butterfly: 0.2, mosquito: 0.2, hamster: 0.12, squirrel: 0.12, seahorse: 0.12, snail: 0.12, spider: 0.12}
  - id: spots
    text: Does it have spots or patches?
    topic: colours
    p_yes: 0.02
    likelihood: {ladybird: 0.97, cheetah: 0.95, giraffe: 0.95, cow: 0.75, panda: 0.55, butterfly: 0.55,
      peacock: 0.45, dog: 0.35, deer: 0.35, frog: 0.35, cat: 0.25, seal: 0.25, owl: 0.25, snake: 0.25,
      lizard: 0.25, salmon: 0.25, rabbit: 0.15, hamster: 0.15, horse: 0.15, pig: 0.15, goat: 0.15,
      raccoon: 0.15, turtle: 0.15, goldfish: 0.15, octopus: 0.15, starfish: 0.15}
  - id: black-and-white
    text: Is it typically black and white?
    topic: colours
    p_yes: 0.02
    likelihood: {panda: 0.98, zebra: 0.98, penguin: 0.95, cow: 0.6, raccoon: 0.5, ostrich: 0.5, whale: 0.2,
      sheep: 0.15, swan: 0.15, eagle: 0.15, pigeon: 0.15, dog: 0.1, cat: 0.1, rabbit: 0.1, goat: 0.1,
      crow: 0.1}
  - id: white
    text: Is it typically white all over?
    topic: colours
    p_yes: 0.02
    likelihood: {polar-bear: 0.98, swan: 0.95, sheep: 0.85, goat: 0.4, rabbit: 0.3, chicken: 0.3, duck: 0.25,
      mouse: 0.2, jellyfish: 0.2, seal: 0.1, owl: 0.1, pigeon: 0.1, dog: 0.06, cat: 0.06, horse: 0.06,
      wolf: 0.06}
  - id: black
    text: Is it typically black all over?
    topic: colours
    p_yes: 0.02
    likelihood: {crow: 0.97, gorilla: 0.85, bat: 0.75, housefly: 0.75, ant: 0.65, spider: 0.55,
      scorpion: 0.55, mosquito: 0.4, brown-bear: 0.2, cat: 0.12, whale: 0.12, seal: 0.12, ostrich: 0.12,
      dog: 0.06, horse: 0.06, monkey: 0.06, swan: 0.06}
  - id: pink
    text: Is it typically pink?
    topic: colours
    p_yes: 0.02
    likelihood: {flamingo: 0.98, pig: 0.9, earthworm: 0.65, salmon: 0.5, jellyfish: 0.3, starfish: 0.3,
      seahorse: 0.15, octopus: 0.15, crab: 0.15, hippopotamus: 0.08}
  - id: orange
    text: Is it typically red or orange?
    topic: colours
    p_yes: 0.02
    likelihood: {goldfish: 0.95, ladybird: 0.95, fox: 0.9, tiger: 0.9, crab: 0.65, starfish: 0.65,
      squirrel: 0.45, salmon: 0.45, giraffe: 0.35, seahorse: 0.35, octopus: 0.35, hamster: 0.25,
      cheetah: 0.25, parrot: 0.25, flamingo: 0.25, ant: 0.25, butterfly: 0.25, cat: 0.15, deer: 0.15,
      lion: 0.15, kangaroo: 0.15, chicken: 0.15, earthworm: 0.15, bee: 0.15, scorpion: 0.08}
  - id: green
    text: Is it often green?
    topic: colours
    p_yes: 0.02
    likelihood: {frog: 0.95, crocodile: 0.85, turtle: 0.85, lizard: 0.85, parrot: 0.8, peacock: 0.7,
      snake: 0.6, duck: 0.3, seahorse: 0.12, butterfly: 0.12, housefly: 0.12}

  # Where it lives
  - id: water
    text: Does it spend much of its life in water?
    topic: home
    p_yes: 0.02
    likelihood: {whale: 0.98, dolphin: 0.98, seal: 0.98, shark: 0.98, goldfish: 0.98, salmon: 0.98,
      seahorse: 0.98, octopus: 0.98, jellyfish: 0.98, starfish: 0.98, crocodile: 0.95, beaver: 0.9, duck: 0.9,
      swan: 0.9, penguin: 0.9, crab: 0.9, hippopotamus: 0.85, frog: 0.85, turtle: 0.8, flamingo: 0.55,
      polar-bear: 0.45, snake: 0.12, snail: 0.12, mosquito: 0.12}
  - id: sea
    text: Does it live in the sea?
    topic: home
    p_yes: 0.02
    likelihood: {whale: 0.98, dolphin: 0.98, shark: 0.98, seahorse: 0.98, octopus: 0.98, jellyfish: 0.98,
      starfish: 0.98, seal: 0.92, crab: 0.88, salmon: 0.75, penguin: 0.65, turtle: 0.65, polar-bear: 0.2,
      crocodile: 0.12, goldfish: 0.12, flamingo: 0.08, snake: 0.08, snail: 0.08}
  - id: pet
    text: Is it commonly kept as a pet?
    topic: home
    p_yes: 0.02
    likelihood: {dog: 0.98, cat: 0.98, hamster: 0.98, goldfish: 0.98, rabbit: 0.9, parrot: 0.9, turtle: 0.55,
      mouse: 0.45, lizard: 0.45, horse: 0.4, snake: 0.4, hedgehog: 0.2, chicken: 0.2, frog: 0.2, donkey: 0.15,
      duck: 0.15, pigeon: 0.15, spider: 0.15, pig: 0.1, goat: 0.1, sheep: 0.06, monkey: 0.06, peacock: 0.06,
      seahorse: 0.06, crab: 0.06, snail: 0.06, scorpion: 0.06}
  - id: farm
    text: Is it a farm animal?
    topic: home
    p_yes: 0.02
    likelihood: {cow: 0.98, pig: 0.98, sheep: 0.98, chicken: 0.98, goat: 0.95, horse: 0.85, donkey: 0.85,
      duck: 0.65, rabbit: 0.25, dog: 0.2, camel: 0.2, ostrich: 0.2, peacock: 0.15, salmon: 0.15, bee: 0.15,
      cat: 0.1, mouse: 0.06, deer: 0.06}
  - id: africa
    text: Do people think of it as an African animal?
    topic: home
    p_yes: 0.02
    likelihood: {lion: 0.98, giraffe: 0.98, zebra: 0.98, cheetah: 0.95, elephant: 0.95, rhinoceros: 0.95,
      hippopotamus: 0.95, gorilla: 0.88, ostrich: 0.8, monkey: 0.65, crocodile: 0.65, camel: 0.55,
      flamingo: 0.45, tiger: 0.3, scorpion: 0.3, snake: 0.25, mosquito: 0.25, parrot: 0.15, lizard: 0.15,
      sloth: 0.08, peacock: 0.08}
  - id: australia
    text: Do people think of it as an Australian animal?
    topic: home
    p_yes: 0.02
    likelihood: {kangaroo: 0.98, koala: 0.98, crocodile: 0.35, ostrich: 0.2, snake: 0.2, shark: 0.2,
      spider: 0.2, parrot: 0.15, lizard: 0.15, jellyfish: 0.15, sheep: 0.1, sloth: 0.1, scorpion: 0.1}
  - id: polar
    text: Is it known for living among ice and snow?
    topic: home
    p_yes: 0.02
    likelihood: {polar-bear: 0.98, penguin: 0.96, seal: 0.7, wolf: 0.4, whale: 0.25, brown-bear: 0.15,
      deer: 0.1, fox: 0.1, owl: 0.1}
  - id: desert
    text: Is it known for living in deserts?
    topic: home
    p_yes: 0.02
    likelihood: {camel: 0.98, scorpion: 0.92, lizard: 0.55, snake: 0.5, kangaroo: 0.35, ostrich: 0.35,
      donkey: 0.15, lion: 0.15, cheetah: 0.15, spider: 0.15, fox: 0.08, elephant: 0.08, giraffe: 0.08,
      zebra: 0.08, turtle: 0.08}
  - id: trees
    text: Does it spend much of its time in trees?
    topic: home
    p_yes: 0.02
    likelihood: {squirrel: 0.97, monkey: 0.97, koala: 0.97, sloth: 0.97, owl: 0.92, parrot: 0.92, crow: 0.8,
      eagle: 0.6, bat: 0.5, pigeon: 0.5, raccoon: 0.45, panda: 0.35, gorilla: 0.35, peacock: 0.25,
      snake: 0.25, lizard: 0.25, frog: 0.25, spider: 0.2, ant: 0.2, bee: 0.2, butterfly: 0.2, ladybird: 0.2,
      cat: 0.1, brown-bear: 0.1, cheetah: 0.1}
  - id: town
    text: Might you see one living wild in a town or a garden?
    topic: home
    p_yes: 0.02
    likelihood: {squirrel: 0.97, pigeon: 0.97, crow: 0.97, snail: 0.97, earthworm: 0.97, spider: 0.97,
      ant: 0.97, bee: 0.97, butterfly: 0.97, mosquito: 0.97, housefly: 0.97, ladybird: 0.97, mouse: 0.88,
      hedgehog: 0.8, raccoon: 0.8, fox: 0.7, duck: 0.7, frog: 0.7, rabbit: 0.6, bat: 0.6, cat: 0.55,
      swan: 0.55, owl: 0.45, lizard: 0.45, dog: 0.35, deer: 0.35, snake: 0.25, monkey: 0.12, beaver: 0.12,
      chicken: 0.12, eagle: 0.12, parrot: 0.12, peacock: 0.12, turtle: 0.12, scorpion: 0.12, kangaroo: 0.08}
  - id: underground
    text: Does it dig a burrow or live underground?
    topic: home
    p_yes: 0.02
    likelihood: {earthworm: 0.97, rabbit: 0.9, ant: 0.9, fox: 0.7, hamster: 0.6, mouse: 0.6, scorpion: 0.6,
      hedgehog: 0.5, beaver: 0.4, snake: 0.4, crab: 0.4, wolf: 0.25, lizard: 0.25, spider: 0.25,
      squirrel: 0.15, brown-bear: 0.15, polar-bear: 0.15, raccoon: 0.15, turtle: 0.15, frog: 0.15,
      snail: 0.15, bat: 0.1, penguin: 0.1, bee: 0.1}

  # How it lives
  - id: flies
    text: Can it fly?
    topic: habits
    p_yes: 0.02
    likelihood: {bat: 0.98, eagle: 0.98, owl: 0.98, parrot: 0.98, pigeon: 0.98, crow: 0.98, bee: 0.98,
      butterfly: 0.98, mosquito: 0.98, housefly: 0.98, duck: 0.92, swan: 0.92, ladybird: 0.88, flamingo: 0.78,
      peacock: 0.5, chicken: 0.3, ant: 0.12, squirrel: 0.05, penguin: 0.04, ostrich: 0.04}
  - id: hunts
    text: Does it hunt other animals for food?
    topic: habits
    p_yes: 0.02
    likelihood: {wolf: 0.98, polar-bear: 0.98, lion: 0.98, tiger: 0.98, cheetah: 0.98, eagle: 0.98,
      crocodile: 0.98, shark: 0.98, fox: 0.95, owl: 0.95, snake: 0.95, spider: 0.9, scorpion: 0.9,
      brown-bear: 0.85, dolphin: 0.85, seal: 0.85, octopus: 0.85, cat: 0.75, penguin: 0.75, lizard: 0.65,
      frog: 0.65, bat: 0.5, whale: 0.5, dog: 0.4, hedgehog: 0.4, raccoon: 0.4, salmon: 0.4, jellyfish: 0.4,
      crab: 0.4, crow: 0.3, ant: 0.3, ladybird: 0.3, flamingo: 0.2, turtle: 0.2, seahorse: 0.2, starfish: 0.2,
      mosquito: 0.2, monkey: 0.12, duck: 0.12, panda: 0.08, hippopotamus: 0.08, gorilla: 0.08, chicken: 0.08,
      swan: 0.08, ostrich: 0.08, peacock: 0.08}
  - id: dangerous
    text: Would you be afraid to meet one in the wild?
    topic: habits
    p_yes: 0.02
    likelihood: {brown-bear: 0.97, polar-bear: 0.97, lion: 0.97, tiger: 0.97, crocodile: 0.97, shark: 0.97,
      wolf: 0.92, cheetah: 0.92, rhinoceros: 0.88, hippopotamus: 0.88, snake: 0.88, scorpion: 0.88,
      gorilla: 0.82, elephant: 0.6, jellyfish: 0.6, spider: 0.5, panda: 0.35, kangaroo: 0.35, whale: 0.35,
      ostrich: 0.35, octopus: 0.35, bat: 0.25, eagle: 0.25, bee: 0.25, dog: 0.2, fox: 0.2, giraffe: 0.2,
      monkey: 0.2, raccoon: 0.2, mosquito: 0.2, pig: 0.12, camel: 0.12, zebra: 0.12, seal: 0.12, swan: 0.12,
      crab: 0.12, mouse: 0.08, horse: 0.08, cow: 0.08, deer: 0.08, beaver: 0.08, dolphin: 0.08, owl: 0.08,
      lizard: 0.08}
  - id: eggs
    text: Does it lay eggs?
    topic: habits
    p_yes: 0.02
    likelihood: {chicken: 0.98, duck: 0.98, swan: 0.98, eagle: 0.98, owl: 0.98, parrot: 0.98, pigeon: 0.98,
      crow: 0.98, penguin: 0.98, ostrich: 0.98, flamingo: 0.98, peacock: 0.98, crocodile: 0.95, turtle: 0.95,
      frog: 0.95, salmon: 0.95, snake: 0.9, lizard: 0.9, goldfish: 0.9, spider: 0.9, ant: 0.9, bee: 0.9,
      butterfly: 0.9, mosquito: 0.9, housefly: 0.9, ladybird: 0.9, octopus: 0.8, crab: 0.8, snail: 0.7,
      seahorse: 0.55, starfish: 0.55, earthworm: 0.55, jellyfish: 0.45, scorpion: 0.45, shark: 0.3, bat: 0.06,
      whale: 0.06, dolphin: 0.06}
  - id: night
    text: Is it mostly active at night?
    topic: habits
    p_yes: 0.02
    likelihood: {bat: 0.98, owl: 0.96, hedgehog: 0.85, raccoon: 0.85, hamster: 0.7, mouse: 0.7, fox: 0.7,
      scorpion: 0.7, wolf: 0.6, mosquito: 0.6, cat: 0.5, tiger: 0.4, koala: 0.4, beaver: 0.4, frog: 0.4,
      snail: 0.4, spider: 0.4, deer: 0.3, lion: 0.3, hippopotamus: 0.3, sloth: 0.3, snake: 0.3,
      crocodile: 0.3, octopus: 0.3, rabbit: 0.2, kangaroo: 0.2, shark: 0.2, crab: 0.2, earthworm: 0.2,
      brown-bear: 0.12, cheetah: 0.12, rhinoceros: 0.12, lizard: 0.12}
  - id: herds
    text: Does it live in a herd, pack, flock or colony?
    topic: habits
    p_yes: 0.02
    likelihood: {sheep: 0.97, wolf: 0.97, zebra: 0.97, penguin: 0.97, flamingo: 0.97, ant: 0.97, bee: 0.97,
      bat: 0.92, cow: 0.92, elephant: 0.92, monkey: 0.92, dolphin: 0.92, goat: 0.85, deer: 0.85, lion: 0.85,
      gorilla: 0.85, pigeon: 0.85, horse: 0.75, giraffe: 0.75, hippopotamus: 0.75, kangaroo: 0.75, seal: 0.75,
      chicken: 0.75, duck: 0.75, salmon: 0.75, rabbit: 0.6, donkey: 0.6, pig: 0.6, camel: 0.6, whale: 0.6,
      parrot: 0.6, crow: 0.6, dog: 0.45, mouse: 0.45, beaver: 0.45, ostrich: 0.45, rhinoceros: 0.35,
      swan: 0.35, peacock: 0.35, goldfish: 0.35, jellyfish: 0.35, mosquito: 0.35, cheetah: 0.25,
      raccoon: 0.25, crocodile: 0.25, housefly: 0.25, cat: 0.15, hamster: 0.15, squirrel: 0.15, fox: 0.15,
      tiger: 0.15, koala: 0.15, turtle: 0.15, frog: 0.15, shark: 0.15, seahorse: 0.15, crab: 0.15,
      earthworm: 0.15, butterfly: 0.15, ladybird: 0.15, hedgehog: 0.08, brown-bear: 0.08, polar-bear: 0.08,
      panda: 0.08, sloth: 0.08, eagle: 0.08, owl: 0.08, snake: 0.08, lizard: 0.08, octopus: 0.08,
      starfish: 0.08, snail: 0.08, spider: 0.08, scorpion: 0.08}
  - id: hops
    text: Does it get about by hopping or jumping?
    topic: habits
    p_yes: 0.02
    likelihood: {rabbit: 0.98, kangaroo: 0.98, frog: 0.98, squirrel: 0.35, monkey: 0.25, crow: 0.25,
      mouse: 0.15, deer: 0.15, penguin: 0.15, spider: 0.15, cat: 0.1, goat: 0.1, dolphin: 0.1, parrot: 0.1,
      pigeon: 0.1, salmon: 0.1}
  - id: slow
    text: Is it known for moving slowly?
    topic: habits
    p_yes: 0.02
    likelihood: {sloth: 0.98, snail: 0.98, turtle: 0.9, starfish: 0.8, koala: 0.7, earthworm: 0.7,
      seahorse: 0.55, jellyfish: 0.55, panda: 0.4, cow: 0.25, elephant: 0.25, hedgehog: 0.2, donkey: 0.2,
      camel: 0.2, hippopotamus: 0.2, whale: 0.2, penguin: 0.2, crab: 0.12, ladybird: 0.12}
  - id: fast
    text: Is it known for its speed?
    topic: habits
    p_yes: 0.02
    likelihood: {cheetah: 0.98, horse: 0.8, ostrich: 0.75, rabbit: 0.6, dolphin: 0.6, eagle: 0.6, deer: 0.55,
      shark: 0.55, tiger: 0.45, zebra: 0.45, fox: 0.35, wolf: 0.35, lion: 0.35, kangaroo: 0.35,
      housefly: 0.35, dog: 0.25, cat: 0.25, mouse: 0.25, squirrel: 0.25, lizard: 0.25, bat: 0.15, owl: 0.15,
      pigeon: 0.15, snake: 0.15, salmon: 0.15, spider: 0.15, bee: 0.15}
  - id: stings
    text: Can it sting, or give a venomous bite?
    topic: habits
    p_yes: 0.02
    likelihood: {scorpion: 0.98, jellyfish: 0.96, bee: 0.96, snake: 0.9, spider: 0.9, ant: 0.55,
      mosquito: 0.55, octopus: 0.3, lizard: 0.15, frog: 0.15, starfish: 0.15, bat: 0.08, housefly: 0.08}
  - id: blood
    text: Does it suck blood?
    topic: habits
    p_yes: 0.02
    likelihood: {mosquito: 0.98, bat: 0.3, spider: 0.15, housefly: 0.15}
  - id: colourful-wings
    text: Is it admired for its colourful wings or feathers?
    topic: habits
    p_yes: 0.02
    likelihood: {parrot: 0.98, peacock: 0.98, butterfly: 0.98, flamingo: 0.75, ladybird: 0.4, duck: 0.2,
      chicken: 0.1, swan: 0.1, eagle: 0.1, owl: 0.1, pigeon: 0.06, ostrich: 0.06}
  - id: dams
    text: Does it build dams?
    topic: habits
    p_yes: 0.02
    likelihood: {beaver: 0.98}

  # It and people
  - id: eaten
    text: Do many people eat it?
    topic: people
    p_yes: 0.02
    likelihood: {cow: 0.98, pig: 0.98, chicken: 0.98, salmon: 0.98, crab: 0.92, sheep: 0.88, duck: 0.88,
      goat: 0.7, deer: 0.7, octopus: 0.7, rabbit: 0.55, snail: 0.35, pigeon: 0.25, frog: 0.25, horse: 0.2,
      kangaroo: 0.2, ostrich: 0.2, shark: 0.2, camel: 0.15, whale: 0.15, seal: 0.1, snake: 0.1,
      crocodile: 0.1, turtle: 0.1, jellyfish: 0.1, dog: 0.06, donkey: 0.06}
  - id: ridden
    text: Do people ride it?
    topic: people
    p_yes: 0.02
    likelihood: {horse: 0.98, camel: 0.98, donkey: 0.9, elephant: 0.7, ostrich: 0.25, cow: 0.08, zebra: 0.08,
      dolphin: 0.08}
  - id: milk
    text: Do people drink its milk?
    topic: people
    p_yes: 0.02
    likelihood: {cow: 0.98, goat: 0.95, sheep: 0.55, camel: 0.5, donkey: 0.15, horse: 0.08}
  - id: talks
    text: Can it learn to copy human speech?
    topic: people
    p_yes: 0.02
    likelihood: {parrot: 0.98, crow: 0.4, dolphin: 0.1, gorilla: 0.06, monkey: 0.06}
  - id: clever
    text: Is it known for being clever?
    topic: people
    p_yes: 0.02
    likelihood: {dolphin: 0.95, fox: 0.9, gorilla: 0.9, monkey: 0.9, dog: 0.85, elephant: 0.85, parrot: 0.85,
      crow: 0.85, octopus: 0.85, raccoon: 0.7, whale: 0.7, owl: 0.7, cat: 0.6, pig: 0.6, wolf: 0.6,
      horse: 0.45, seal: 0.45, mouse: 0.35, squirrel: 0.35, beaver: 0.35, eagle: 0.35, brown-bear: 0.25,
      polar-bear: 0.25, lion: 0.25, tiger: 0.25, cheetah: 0.25, pigeon: 0.25, ant: 0.25, bee: 0.25,
      donkey: 0.15, goat: 0.15, penguin: 0.15, snake: 0.15, shark: 0.15, spider: 0.15, rabbit: 0.08,
      hamster: 0.08, bat: 0.08, camel: 0.08, panda: 0.08, crocodile: 0.08}
