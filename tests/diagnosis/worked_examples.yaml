# Worked examples from the literature. A likelihood has a row for each hypothesis, and yes comes first.
# `printed` figures stand in the source, to `tolerance`. `exact` ones follow from its inputs, to 1e-6.

koller-widget-survey:
  source: Koller, Probabilistic Graphical Models 1 (Stanford/Coursera), lectures Maximum Expected Utility and Value of Perfect Information
  prior: [0.5, 0.3, 0.2]
  likelihood:
    survey: [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5]]
  payoffs: {do_not_found: [0, 0, 0], found: [-7, 5, 20]}
  exact:
    expected-surprise: {survey: 0.160410902}
    probability-gain: {survey: 0.05}
    posterior: {survey: [[0.731707317, 0.219512195, 0.048780488], [0.428571429, 0.342857143, 0.228571429], [0.208333333, 0.375, 0.416666667]]}
    meu_before: 2
    meu_after: {survey: 3.25}
    value-of-information: {survey: 1.25}

koller-widget-market-observed:
  source: 'Inputs: Koller, Probabilistic Graphical Models 1 (Stanford/Coursera), lectures Maximum Expected Utility and Value of Perfect Information'
  prior: [0.5, 0.3, 0.2]
  likelihood:
    market: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    coin: [[0.5, 0.5], [0.5, 0.5], [0.5, 0.5]]
  payoffs: {do_not_found: [0, 0, 0], found: [-7, 5, 20]}
  exact:
    meu_before: 2.0
    meu_after: {market: 5.5, coin: 2.0}
    value-of-information: {market: 3.5, coin: 0.0}
    expected-surprise: {market: 1.485475297, coin: 0.0}
    answer_entropy: {market: 1.485475297, coin: 1.0}

koller-two-companies-1:
  source: Koller, Probabilistic Graphical Models 1 (Stanford/Coursera), lectures Maximum Expected Utility and Value of Perfect Information
  prior: [0.04, 0.05, 0.01, 0.08, 0.1, 0.02, 0.28, 0.35, 0.07]
  likelihood:
    second_state: [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
  payoffs: {join_first: [0.1, 0.1, 0.1, 0.4, 0.4, 0.4, 0.9, 0.9, 0.9], join_second: [0.1, 0.4, 0.9, 0.1, 0.4, 0.9, 0.1, 0.4, 0.9]}
  misprint: 0.743 for 0.738 (lecture transcript)
  exact:
    meu_after: {second_state: 0.738}
    value-of-information: {second_state: 0.018}
    expected_utility: {join_first: 0.72, join_second: 0.33}
    meu_before: 0.72

koller-two-companies-2:
  source: Koller, Probabilistic Graphical Models 1 (Stanford/Coursera), lectures Maximum Expected Utility and Value of Perfect Information
  prior: [0.2, 0.25, 0.05, 0.12, 0.15, 0.03, 0.08, 0.1, 0.02]
  likelihood:
    second_state: [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
  payoffs: {join_first: [0.1, 0.1, 0.1, 0.4, 0.4, 0.4, 0.9, 0.9, 0.9], join_second: [0.1, 0.4, 0.9, 0.1, 0.4, 0.9, 0.1, 0.4, 0.9]}
  exact:
    value-of-information: {second_state: 0.08}
    expected_utility: {join_first: 0.35, join_second: 0.33}
    meu_before: 0.35
    meu_after: {second_state: 0.43}

koller-two-companies-3:
  source: Koller, Probabilistic Graphical Models 1 (Stanford/Coursera), lectures Maximum Expected Utility and Value of Perfect Information
  prior: [0.2, 0.25, 0.05, 0.12, 0.15, 0.03, 0.08, 0.1, 0.02]
  likelihood:
    second_state: [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
  payoffs: {join_first: [0.7, 0.7, 0.7, 0.8, 0.8, 0.8, 0.99, 0.99, 0.99], join_second: [0.7, 0.8, 0.99, 0.7, 0.8, 0.99, 0.7, 0.8, 0.99]}
  misprint: 0.8412 for 0.8142 (lecture transcript; the slide is correct)
  exact:
    value-of-information: {second_state: 0.0262}
    expected_utility: {join_first: 0.788, join_second: 0.779}
    meu_before: 0.788
    meu_after: {second_state: 0.8142}

raiffa-oil-wildcatter:
  source: 'Inputs: Raiffa (1968), Decision Analysis, pp. 34-36, as restated in course notes'
  prior: [0.5, 0.3, 0.2]
  likelihood:
    seismic: [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5]]
    oracle: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
  payoffs: {do_not_drill: [0, 0, 0], drill: [-70, 50, 200]}
  exact:
    meu_before: 20.0
    meu_after: {seismic: 32.5, oracle: 55.0}
    value-of-information: {seismic: 12.5, oracle: 35.0}
    expected-surprise: {seismic: 0.160410902, oracle: 1.485475297}

nelson-2010-condition-1:
  source: Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Table 1
  prior: [0.7, 0.3]
  likelihood:
    F: [[0, 1], [0.24, 0.76]]
    G: [[0.57, 0.43], [0, 1]]
  tolerance: 0.001
  printed:
    probability-gain: {F: 0.072, G: 0}
    expected-surprise: {F: 0.135, G: 0.28}
  exact:
    expected-surprise: {F: 0.134831237, G: 0.280292099}
    probability-gain: {F: 0.072, G: 0.0}
    impact: {F: 0.1008, G: 0.2394}
    diagnosticity: {F: .inf, G: .inf}
    log10_diagnosticity: {F: .inf, G: .inf}

nelson-2010-condition-2:
  source: Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Table 1
  prior: [0.7, 0.3]
  likelihood:
    F: [[0, 1], [0.29, 0.71]]
    G: [[0.57, 0.43], [0, 1]]
  tolerance: 0.001
  printed:
    probability-gain: {F: 0.087, G: 0}
    impact: {F: 0.122, G: 0.239}
  exact:
    expected-surprise: {F: 0.165759758, G: 0.280292099}
    probability-gain: {F: 0.087, G: 0.0}
    impact: {F: 0.1218, G: 0.2394}
    diagnosticity: {F: .inf, G: .inf}
    log10_diagnosticity: {F: .inf, G: .inf}

nelson-2010-condition-3:
  source: Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Table 1
  prior: [0.7, 0.3]
  likelihood:
    F: [[0, 1], [0.4, 0.6]]
    G: [[0.73, 0.27], [0.22, 0.78]]
  tolerance: 0.001
  printed:
    expected-surprise: {F: 0.238, G: 0.166}
    impact: {F: 0.168, G: 0.214}
  exact:
    expected-surprise: {F: 0.238075687, G: 0.165748756}
    probability-gain: {F: 0.12, G: 0.045}
    impact: {F: 0.168, G: 0.2142}
    diagnosticity: {F: .inf, G: 3.136590909}
    log10_diagnosticity: {F: .inf, G: 0.495448548}

nelson-2010-condition-4:
  source: Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Table 1
  prior: [0.7, 0.3]
  likelihood:
    F: [[0.05, 0.95], [0.95, 0.05]]
    G: [[0.57, 0.43], [0, 1]]
  tolerance: 0.001
  printed:
    probability_of_certainty: {F: 0, G: 0.399}
  exact:
    expected-surprise: {F: 0.617984501, G: 0.280292099}
    probability-gain: {F: 0.25, G: 0.0}
    impact: {F: 0.378, G: 0.2394}
    diagnosticity: {F: 19.0, G: .inf}
    log10_diagnosticity: {F: 1.278753601, G: .inf}

nelson-2010-tied-probability-gain:
  source: 'Inputs: Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Experiment 3, Condition 1, from a secondary account'
  prior: [0.5, 0.5]
  likelihood:
    F: [[0, 1], [0.5, 0.5]]
    G: [[0.25, 0.75], [0.75, 0.25]]
  exact:
    expected-surprise: {F: 0.311278124, G: 0.188721876}
    probability-gain: {F: 0.25, G: 0.25}
    impact: {F: 0.25, G: 0.25}
    diagnosticity: {F: .inf, G: 3.0}
    log10_diagnosticity: {F: .inf, G: 0.477121255}

wu-2017-experiment-1:
  source: Wu, Meder, Filimon & Nelson (2017), Asking better questions, J. Exp. Psychol. Learn. Mem. Cogn. 43(8), 1274-1297, Tables 4 and 5
  prior: [0.7, 0.3]
  likelihood:
    DE: [[0.03, 0.97], [0.3, 0.7]]
    LM: [[0.41, 0.59], [0.93, 0.07]]
  tolerance: 0.01
  printed:
    probability-gain: {DE: 0.07, LM: 0}
    expected-surprise: {DE: 0.1, LM: 0.19}
    impact_sum: {DE: 0.22, LM: 0.44}
    probability_of_certainty: {DE: 0, LM: 0}
  exact:
    expected-surprise: {DE: 0.102463341, LM: 0.194067061}
    probability-gain: {DE: 0.069, LM: 0.0}
    impact: {DE: 0.1134, LM: 0.2184}
    diagnosticity: {DE: 2.3419, LM: 4.941853659}
    log10_diagnosticity: {DE: 0.236947914, LM: 0.60310291}
    impact_sum: {DE: 0.2268, LM: 0.4368}

wu-2017-experiment-2:
  source: Wu, Meder, Filimon & Nelson (2017), Asking better questions, J. Exp. Psychol. Learn. Mem. Cogn. 43(8), 1274-1297, Tables 4 and 5
  prior: [0.7, 0.3]
  likelihood:
    DE: [[0.04, 0.96], [0.37, 0.63]]
    LM: [[0.43, 0.57], [1, 0]]
  tolerance: 0.01
  printed:
    probability-gain: {DE: 0.08, LM: 0}
    expected-surprise: {DE: 0.13, LM: 0.28}
    impact_sum: {DE: 0.28, LM: 0.48}
    probability_of_certainty: {DE: 0, LM: 0.4}
  exact:
    expected-surprise: {DE: 0.126807738, LM: 0.280292099}
    probability-gain: {DE: 0.083, LM: 0.0}
    impact: {DE: 0.1386, LM: 0.2394}
    diagnosticity: {DE: 2.59775, LM: .inf}
    log10_diagnosticity: {DE: 0.291797019, LM: .inf}
    impact_sum: {DE: 0.2772, LM: 0.4788}

wu-2017-experiment-3:
  source: Wu, Meder, Filimon & Nelson (2017), Asking better questions, J. Exp. Psychol. Learn. Mem. Cogn. 43(8), 1274-1297, Tables 4 and 5
  prior: [0.72, 0.28]
  likelihood:
    DE: [[0.03, 0.97], [0.83, 0.17]]
    LM: [[0.39, 0.61], [1, 0]]
  tolerance: 0.01
  printed:
    probability-gain: {DE: 0.21, LM: 0}
    expected-surprise: {DE: 0.49, LM: 0.29}
    impact_sum: {DE: 0.65, LM: 0.5}
    probability_of_certainty: {DE: 0, LM: 0.44}
  exact:
    expected-surprise: {DE: 0.493437161, LM: 0.294651634}
    probability-gain: {DE: 0.2108, LM: 0.0}
    impact: {DE: 0.32256, LM: 0.245952}
    diagnosticity: {DE: 11.283921569, LM: .inf}
    log10_diagnosticity: {DE: 0.930473855, LM: .inf}
    impact_sum: {DE: 0.64512, LM: 0.491904}

wu-2017-experiment-4:
  source: Wu, Meder, Filimon & Nelson (2017), Asking better questions, J. Exp. Psychol. Learn. Mem. Cogn. 43(8), 1274-1297, Tables 4 and 5
  prior: [0.5, 0.5]
  likelihood:
    DE: [[0.1, 0.9], [0.8, 0.2]]
    LM: [[0.1, 0.9], [0.3, 0.7]]
  tolerance: 0.01
  printed:
    probability-gain: {DE: 0.35, LM: 0.1}
    expected-surprise: {DE: 0.4, LM: 0.05}
    impact_sum: {DE: 0.7, LM: 0.2}
    probability_of_certainty: {DE: 0, LM: 0}
  exact:
    expected-surprise: {DE: 0.39731261, LM: 0.046784848}
    probability-gain: {DE: 0.35, LM: 0.1}
    impact: {DE: 0.35, LM: 0.1}
    diagnosticity: {DE: 6.075, LM: 1.628571429}
    log10_diagnosticity: {DE: 0.765657377, LM: 0.182739826}
    impact_sum: {DE: 0.7, LM: 0.2}

vuma-hula-or-tea:
  source: 'Inputs: Nelson (2008), Towards a rational theory of human information acquisition (2007 draft); scenario of Skov & Sherman (1986)'
  prior: [0.5, 0.5]
  likelihood:
    hula: [[0.9, 0.1], [0.5, 0.5]]
    tea: [[0.28, 0.72], [0.32, 0.68]]
  misprint: 0.88 for 0.833333 (2007 draft, P(fizo | no hula))
  exact:
    expected-surprise: {hula: 0.146793102, tea: 0.001374765}
    probability-gain: {hula: 0.2, tea: 0.02}
    impact: {hula: 0.2, tea: 0.02}
    diagnosticity: {hula: 2.76, tea: 1.084033613}
    log10_diagnosticity: {hula: 0.388381755, tea: 0.034774093}
    posterior: {hula: [[0.642857143, 0.357142857], [0.166666667, 0.833333333]], tea: [[0.466666667, 0.533333333], [0.514285714, 0.485714286]]}

baron-1988-test-that-changes-nothing:
  source: 'Inputs: Baron, Beattie & Hershey (1988), from a secondary account'
  prior: [0.8, 0.1, 0.1]
  likelihood:
    scan: [[0.5, 0.5], [1, 0], [0, 1]]
  payoffs: {treat_globoma: [1, 0, 0], treat_popitis: [0, 1, 0], treat_flapemia: [0, 0, 1]}
  exact:
    expected-surprise: {scan: 0.2}
    probability-gain: {scan: 0.0}
    impact: {scan: 0.066666667}
    value-of-information: {scan: 0.0}

selection-task-under-rarity:
  source: After Oaksford & Chater (1994), Psychological Review 101(4), 608-631; reconstructed model
  prior: [0.5, 0.5]
  likelihood:
    p: [[1, 0], [0.2, 0.8]]
    not_p: [[0.2, 0.8], [0.2, 0.8]]
    q: [[0.357142857143, 0.642857142857], [0.1, 0.9]]
    not_q: [[0, 1], [0.1, 0.9]]
  exact:
    expected-surprise: {p: 0.609986547, not_p: 0.0, q: 0.070871882, not_q: 0.05189916}
    probability-gain: {p: 0.4, not_p: 0.0, q: 0.128571429, not_q: 0.05}
    impact: {p: 0.4, not_p: 0.0, q: 0.128571429, not_q: 0.05}
    diagnosticity: {p: .inf, not_p: 1.0, q: 1.896326531, not_q: .inf}

six-dots-tasks-A-B:
  source: Reconstructed from Nakamura (2021), Information seeking criteria, on Nakamura & Komatsu (2019)
  prior: [0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666]
  likelihood:
    A: [[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 1]]
    B: [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]]
  exact:
    expected-surprise: {A: 2.584962501, B: 1.584962501}
    probability-gain: {A: 0.833333333, B: 0.333333333}

six-dots-task-C:
  source: Reconstructed from Nakamura (2021), Information seeking criteria, on Nakamura & Komatsu (2019)
  prior: [1, 0, 0, 0, 0, 0]
  likelihood:
    C: [[1, 0], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
  exact:
    expected-surprise: {C: 0.0}
    probability-gain: {C: 0.0}

six-dots-task-D:
  source: Reconstructed from Nakamura (2021), Information seeking criteria, on Nakamura & Komatsu (2019)
  prior: [0.5, 0.5, 0, 0, 0, 0]
  likelihood:
    D: [[1, 0], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
  exact:
    expected-surprise: {D: 1.0}
    probability-gain: {D: 0.5}

fair-die:
  source: Questions from Siregar (2021), IOP SciNotes 2, 025001
  prior: [0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666, 0.16666666666666666]
  likelihood:
    six: [[0, 1], [0, 1], [0, 1], [0, 1], [0, 1], [1, 0]]
    even: [[0, 1], [1, 0], [0, 1], [1, 0], [0, 1], [1, 0]]
    integer: [[1, 0], [1, 0], [1, 0], [1, 0], [1, 0], [1, 0]]
  utility: {six: 1, even: 1, integer: 1}
  exact:
    p_yes: {six: 0.166666667, even: 0.5, integer: 1.0}
    yes-surprise: {six: 2.584962501, even: 1.0, integer: 0.0}
    sn_yes: {six: 2.584962501, even: 1.0, integer: 0.0}
    expected_sn_yes_only: {six: 0.430827083, even: 0.5, integer: 0.0}
    answer_entropy: {six: 0.650022422, even: 1.0, integer: 0.0}
    expected-surprise: {six: 0.650022422, even: 1.0, integer: 0.0}

rare-impossible-and-noise-questions:
  source: Constructed for equations 1 and 3 of Siregar (2021), IOP SciNotes 2, 025001
  prior: [0.5, 0.499, 0.001]
  likelihood:
    half: [[1, 0], [0, 1], [0, 1]]
    rare: [[0, 1], [0, 1], [1, 0]]
    never: [[0, 1], [0, 1], [0, 1]]
    coin: [[0.5, 0.5], [0.5, 0.5], [0.5, 0.5]]
    half_useless: [[1, 0], [0, 1], [0, 1]]
  utility: {half: 1, rare: 1, never: 1, coin: 1, half_useless: 0}
  exact:
    p_yes: {half: 0.5, rare: 0.001, never: 0.0, coin: 0.5, half_useless: 0.5}
    yes-surprise: {half: 1.0, rare: 9.965784285, never: .inf, coin: 1.0, half_useless: 1.0}
    sn_yes: {half: 1.0, rare: 9.965784285, never: .inf, coin: 1.0, half_useless: 0.0}
    expected_sn_yes_only: {half: 0.5, rare: 0.009965784, never: 0.0, coin: 0.5, half_useless: 0.0}
    answer_entropy: {half: 1.0, rare: 0.011407758, never: 0.0, coin: 1.0, half_useless: 1.0}
    expected-surprise: {half: 1.0, rare: 0.011407758, never: 0.0, coin: 0.0, half_useless: 1.0}

split-half-of-eight:
  source: Constructed; task discussed in Crupi, Nelson, Meder, Cevolani & Tentori (2018), Cognitive Science 42, 1410-1456
  prior: [0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125]
  likelihood:
    first_1: [[1, 0], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
    first_2: [[1, 0], [1, 0], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
    first_3: [[1, 0], [1, 0], [1, 0], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
    first_4: [[1, 0], [1, 0], [1, 0], [1, 0], [0, 1], [0, 1], [0, 1], [0, 1]]
    first_8: [[1, 0], [1, 0], [1, 0], [1, 0], [1, 0], [1, 0], [1, 0], [1, 0]]
  exact:
    expected-surprise: {first_1: 0.543564443, first_2: 0.811278124, first_3: 0.954434003, first_4: 1.0, first_8: 0.0}
    probability-gain: {first_1: 0.125, first_2: 0.125, first_3: 0.125, first_4: 0.125, first_8: 0.0}
    impact: {first_1: 0.0546875, first_2: 0.09375, first_3: 0.1171875, first_4: 0.125, first_8: 0.0}

parity-needs-two-questions:
  source: Constructed
  prior: [0.25, 0.25, 0.25, 0.25]
  likelihood:
    first: [[0, 1], [0, 1], [1, 0], [1, 0]]
    second: [[0, 1], [1, 0], [0, 1], [1, 0]]
    both: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
  payoffs: {say_even: [1, 0, 0, 1], say_odd: [0, 1, 1, 0]}
  exact:
    value-of-information: {first: 0.0, second: 0.0, both: 0.5}
    expected-surprise: {first: 1.0, second: 1.0, both: 2.0}

sharma-mittal-gain-special-cases:
  source: Constructed for Crupi, Nelson, Meder, Cevolani & Tentori (2018), Cognitive Science 42, 1410-1456; inputs from Nelson, McKenzie, Cottrell & Sejnowski (2010), Psychological Science 21(7), 960-969, Table 1, Condition 1
  prior: [0.7, 0.3]
  likelihood:
    F: [[0, 1], [0.24, 0.76]]
    G: [[0.57, 0.43], [0, 1]]
  exact:
    expected-surprise: {F: 0.134831237, G: 0.280292099}
    probability-gain: {F: 0.072, G: 0.0}
    sharma-mittal:order=1,degree=1: {F: 0.093457892, G: 0.194283678}
    sharma-mittal:order=inf,degree=2: {F: 0.072, G: 0.0}
    sharma-mittal:order=2,degree=2: {F: 0.076034483, G: 0.119500832}
    sharma-mittal:order=0,degree=1: {F: 0.049906597, G: 0.276565725}

sharma-mittal-gain-can-be-negative:
  source: Constructed for Crupi, Nelson, Meder, Cevolani & Tentori (2018), Cognitive Science 42, 1410-1456
  prior: [0.7, 0.3]
  likelihood:
    G: [[0.57, 0.43], [0, 1]]
  exact:
    sharma-mittal:order=10,degree=1: {G: -0.020290868}
    sharma-mittal:order=inf,degree=1: {G: -0.058907343}
    sharma-mittal:order=10,degree=1.9: {G: 0.023397007}
