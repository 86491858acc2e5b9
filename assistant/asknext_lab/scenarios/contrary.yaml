description: Before anyone else comes, one user gives a thousand ratings, each the reverse of the truth.
made: {kind: topics}
policies: [sn-q]
measures: [useful_rate, insight]
variants:
  Without the contrary user: {}
  With the contrary user:
    habits: {contrary: 100, contrary_span: 0}
