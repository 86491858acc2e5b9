"""The belief of a pool with hypotheses: a mixture of naive Bayes models, with noise in the answers.

`model` is the way in. `fit` makes the `components` from the author's numbers and from cases, and `belief`
does the inference. `lapses`, `near_duplicates` and `missingness` are the three kinds of noise.
"""
