title: 100 questions in 8 topics, and a type of person for each topic
made: {kind: topics, questions: 100, topics: 8}
tastes: {base: [0.1, 0.6], favourite: 0.3}
policies: [sn-q]
