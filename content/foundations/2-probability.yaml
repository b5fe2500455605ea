bank: probability
title: Probability

lessons:
  - id: events
    title: Events, complements and unions
    needs: [describing/variables]
    seed: 1
    let:
      a: integers(35, 50)
      b: integers(25, 35)
      both: integers(8, 18)
      either: a + b - both
    text: |
      An **outcome** is one possible result of a chance process, such as rolling a die. An **event**
      is a set of outcomes, such as "an even number". Its **probability**, written P(A) for the event
      A, is the share of the time that it happens in the long run. That is a number from 0 to 1, and
      the probabilities of all the outcomes add up to 1. If the outcomes are equally likely, P(A) is
      the number of them in A divided by the number of them in all.

      - The **complement** of A is "not A", and P(not A) = 1 − P(A).
      - The **intersection** "A and B" happens when both do. Events that cannot both happen are
        **disjoint**, or mutually exclusive.
      - The **union** "A or B" happens when at least one does. The **addition rule** says that
        P(A or B) = P(A) + P(B) − P(A and B).

      ## Worked example

      Of 100 homes, {{ a }} have a dog and {{ b }} have a cat. These counts include {{ both }} homes
      with both. One home is picked **at random**, which means that each is equally likely.

      {{ show_counts([[both, a - both], [b - both, 100 - either]], ["Dog", "No dog"], ["Cat", "No cat"]) }}

      1. P(dog) = {{ a }} / 100 = {{ a / 100 }}, so P(no dog) = 1 − {{ a / 100 }} = {{ 1 - a / 100 }}.
      2. P(dog or cat) = {{ a / 100 }} + {{ b / 100 }} − {{ both / 100 }} = {{ either / 100 }}.
      3. "Neither" is the complement of that, so P(neither) = 1 − {{ either / 100 }} = {{ 1 - either / 100 }}.

      ## The usual mistake

      The probabilities of overlapping events are simply added. Here that gives {{ (a + b) / 100 }},
      because the {{ both }} homes with both pets are counted twice. Plain adding is right for
      disjoint events, where the overlap is 0.

      ## In Python

      The mean of true and false values is the share that are true.

      ```python
      import numpy as np

      homes = [{{ both }}, {{ a - both }}, {{ b - both }}, {{ 100 - either }}]
      dog = np.repeat([True, True, False, False], homes)
      cat = np.repeat([True, False, True, False], homes)
      print(np.mean(dog | cat))  # {{ either / 100:.2f }}
      print(np.mean(~dog & ~cat))  # {{ 1 - either / 100:.2f }}
      ```

  - id: conditional
    title: Conditional probability
    needs: [events, describing/two-way-tables]
    seed: 1
    let:
      wet: pick([0.1, 0.2])
      if_wet: integers(5, 8) / 10
      if_dry: pick([0.25, 0.3])
      late: wet * if_wet + (1 - wet) * if_dry
    text: |
      The **conditional probability** P(A | B), read "A given B", is the probability of A once you
      know that B has happened. Keep only the outcomes in B, and ask what share of them are also in A.

      $$P(A \mid B) = \frac{P(A\ \text{and}\ B)}{P(B)}$$

      Turned round, this is the **multiplication rule**: P(A and B) = P(B) × P(A | B). Take two
      sweets from a bag of 3 red and 2 green. The first is red with probability 3/5. That leaves 2 red
      among 4, so both are red with probability 3/5 × 2/4 = 0.3.

      When an event can come about in several disjoint ways, multiply to find the probability of each
      way, and then add them all. This is the **law of total probability**.

      ## Worked example

      It rains on {{ wet:.0% }} of days. A bus is late on {{ if_wet:.0% }} of wet days and on
      {{ if_dry:.0% }} of dry days.

      1. P(wet and late) = {{ wet }} × {{ if_wet }} = {{ wet * if_wet }}.
      2. P(dry and late) = {{ 1 - wet }} × {{ if_dry }} = {{ (1 - wet) * if_dry }}.
      3. There is no other way to be late, so P(late) = {{ wet * if_wet }} + {{ (1 - wet) * if_dry }} = {{ late }}.
      4. Among the late days, P(wet | late) = {{ wet * if_wet }} / {{ late }} = {{ wet * if_wet / late:.3f }}.

      ## The usual mistake

      P(A | B) is confused with P(B | A). Nearly every professional basketball player is tall, but
      very few tall people are professional basketball players. The event after the bar is the group
      that you count within.

      ## In Python

      ```python
      import numpy as np

      weather = np.array([{{ wet }}, {{ 1 - wet }}])
      late_given_weather = np.array([{{ if_wet }}, {{ if_dry }}])
      ways = weather * late_given_weather
      print(ways.sum())  # {{ late:.3f }}
      print(ways[0] / ways.sum())  # {{ wet * if_wet / late:.3f }}
      ```

  - id: independence
    title: Independence
    needs: [conditional]
    seed: 1
    let:
      p: pick([0.1, 0.15, 0.2])
      n: integers(3, 6)
    text: |
      Two events are **independent** if knowing that one happened does not change the probability of
      the other: P(A | B) = P(A). The multiplication rule then becomes P(A and B) = P(A) × P(B), and
      this equation is also the test for independence. Events that fail it are **dependent**.

      Separate tosses of a coin are independent. A fair coin has no memory, so after five heads a
      tail is not "due": its probability is still 1/2. Events with a shared cause, such as two
      machines failing on one power supply, are usually dependent.

      For "at least one", use the complement. It is 1 minus the probability of none.

      ## Worked example

      A trip has {{ n }} flights. Each is delayed with probability {{ p }}, independently of the others.

      1. The first two are both delayed with probability {{ p }} × {{ p }} = {{ p^2 }}.
      2. One flight is on time with probability 1 − {{ p }} = {{ 1 - p }}.
      3. All are on time with probability ${{ 1 - p }}^{{ n }} = {{ (1 - p)^n:.4f }}$.
      4. At least one is delayed with probability 1 − {{ (1 - p)^n:.4f }} = {{ 1 - (1 - p)^n:.4f }}.
         Adding the {{ n }} chances gives {{ n * p }}, which is too high, since it counts a trip with
         several delays several times.

      ## The usual mistake

      Disjoint is taken to mean independent. If two possible events are disjoint, then learning that
      one happened tells you that the other did not. So they are dependent.

      ## In Python

      A simulation is a good check on a calculation. Each row here is one trip.

      ```python
      import numpy as np

      print(1 - (1 - {{ p }}) ** {{ n }})  # {{ 1 - (1 - p)^n:.4f }}

      rng = np.random.default_rng(0)
      delayed = rng.random((100_000, {{ n }})) < {{ p }}
      print(delayed.any(axis=1).mean())  # about {{ 1 - (1 - p)^n:.3f }} ± 0.007
      ```

  - id: bayes-rule
    title: Bayes' rule
    needs: [conditional]
    seed: 1
    let:
      base: pick([0.01, 0.02, 0.04])
      hit: pick([0.8, 0.9])
      alarm: pick([0.05, 0.1])
      test: screening(base, hit, 1 - alarm)
    text: |
      You often know how likely some evidence E is given a cause H, and want the reverse.
      **Bayes' rule** turns the one into the other. It starts from the **prior** P(H), which is the
      probability before the evidence, and gives the **posterior** P(H | E).

      $$P(H \mid E) = \frac{P(H) \times P(E \mid H)}{P(E)}$$

      The top is one way for the evidence to arise. The bottom is the sum of all the ways.

      In testing for a disease, the prior is the **base rate**: the share of those tested who have
      it. The test's **sensitivity** is P(positive | ill), and its **specificity** is
      P(negative | healthy). A healthy person who tests positive is a **false positive**.

      ## Worked example

      A disease has a base rate of {{ base:.0% }}. A test has a sensitivity of {{ hit:.0% }} and a
      specificity of {{ 1 - alarm:.0% }}. How likely is a person who tests positive to be ill? It is
      easiest to count, so picture 10,000 people.

      1. Of them, {{ 10000 * base:.0f }} are ill, and {{ hit:.0% }} of those test positive. That is {{ test.tp:.0f }}.
      2. The other {{ 10000 * (1 - base):,.0f }} are healthy, and {{ alarm:.0% }} of those test positive. That is {{ test.fp:.0f }}.
      3. So {{ test.tp + test.fp:,.0f }} test positive, and the share who are ill is
         {{ test.tp:.0f }} / {{ test.tp + test.fp:,.0f }} = {{ test.ppv:.3f }}.

      The formula does the same with probabilities:
      {{ base }} × {{ hit }} / ({{ base }} × {{ hit }} + {{ 1 - base }} × {{ alarm }}) = {{ test.ppv:.3f }}.

      ## The usual mistake

      The base rate is ignored, and the answer is given as {{ hit:.0% }}. That is the chance of a
      positive given illness. The healthy are so many that their false positives outnumber the true
      ones.

      ## In Python

      ```python
      import numpy as np

      prior = np.array([{{ base }}, {{ 1 - base }}])  # ill, healthy
      positive_given = np.array([{{ hit }}, {{ alarm }}])
      ways = prior * positive_given
      print(ways[0] / ways.sum())  # {{ test.ppv:.3f }}
      ```

  - id: lab-base-rates
    title: 'Lab: base rates and Bayes'' rule'
    needs: [bayes-rule, independence]
    seed: 1
    knobs:
      base: {values: [0.1, 1, 5, 20, 50], default: 1, label: Base rate in %}
      sensitivity: {values: [70, 90, 99], default: 90, label: Sensitivity in %}
      specificity: {values: [80, 90, 95, 99, 99.9], default: 95, label: Specificity in %}
    let:
      n: 1000000
      prior: base / 100
      hit: sensitivity / 100
      alarm: 1 - specificity / 100
      test: screening(prior, hit, 1 - alarm, n)
      counts: round([[test.tp, test.fn], [test.fp, test.tn]])
      rates: linspace(0, 0.5, 501)
      curve: rates * hit / (rates * hit + (1 - rates) * alarm)
      twice: bayes([test.ppv, 1 - test.ppv], [hit, alarm]).posterior[0]
    text: |
      What a positive result means depends on who is tested. With these settings, a person who tests
      positive is ill with probability **{{ test.ppv:.1% }}**. The curve shows that probability for
      the same test at other base rates.

      {{ line(100 * rates, 100 * curve, x_label="base rate, %", y_label="% of positives who are ill", y_limits=[0, 100]) + rule(x=base, label="your base rate") }}

      Turn the knobs, and predict each change first.

      - Raise the base rate. The test stays the same, but more of its positives are true.
      - At a base rate of 1%, raise the sensitivity from 90% to 99%. Put it back, and raise the
        specificity from 95% to 99%. The second helps far more, because most positives were false.

      ## Worked example

      These are the counts to expect among a million people.

      {{ show_counts(counts, ["Ill", "Healthy"], ["Positive", "Negative"]) }}

      1. Among the positives, the share who are ill is {{ test.tp:,.0f }} / {{ test.tp + test.fp:,.0f }} = {{ test.ppv:.4f }}.
      2. Among the negatives, it is {{ test.fn:,.0f }} / {{ test.fn + test.tn:,.0f }} = {{ 1 - test.npv:.3g }}.
      3. Now test the positives again, so that the posterior becomes the new prior. Suppose that the
         two results are independent among the ill, and also among the healthy. Then
         {{ sensitivity }}% of the ill and {{ 100 - specificity }}% of the healthy are positive again,
         and {{ twice:.2% }} of those with two positives are ill.

      ## The usual mistake

      A repeat of a test is counted as fresh evidence when it is not. If something in a healthy
      person's blood fooled the test once, it is likely to do so again. The second positive then
      adds much less than step 3 says.

      ## In Python

      ```python
      import numpy as np

      prior = np.array([{{ prior }}, {{ 1 - prior }}])  # ill, healthy
      positive_given = np.array([{{ hit }}, {{ alarm }}])
      once = prior * positive_given
      twice = once * positive_given
      print(once[0] / once.sum())  # {{ test.ppv:.4f }}
      print(twice[0] / twice.sum())  # {{ twice:.4f }}
      ```

  - id: expected-value
    title: Expected value and variance
    needs: [independence, describing/spread]
    seed: 1
    let:
      x: '[0, 2, 10]'
      small: pick([0.2, 0.3, 0.4])
      large: pick([0.1, 0.2])
      p: '[1 - small - large, small, large]'
      prize: random_variable(x, p)
      squares: (x - prize.mean)^2
    text: |
      A **random variable** X is a number that chance decides. Its **expected value** E[X] is its
      mean in the long run: multiply each value by its probability, and add. Its **variance** Var(X)
      is the expected squared distance from E[X], and its SD is the square root of that. A shortcut
      is Var(X) = E[X²] − E[X]².

      - For fixed numbers a and b, E[aX + b] = a E[X] + b, and Var(aX + b) = a² Var(X).
      - Expected values always add: E[X + Y] = E[X] + E[Y].
      - X and Y are independent if the value of one tells you nothing about the other. Their
        variances then add, for a difference as well as for a sum:
        Var(X + Y) = Var(X − Y) = Var(X) + Var(Y).

      ## Worked example

      A game pays these prizes, in euros.

      {{ table(x, p, headers=["Prize", "Probability"]) }}

      1. E[X] = 0 × {{ p[0] }} + 2 × {{ p[1] }} + 10 × {{ p[2] }} = {{ prize.mean }}. No single game
         pays that. It is the average over very many games.
      2. The squared distances from {{ prize.mean }} are {{ squares }}.
      3. Var(X) = {{ squares[0] }} × {{ p[0] }} + {{ squares[1] }} × {{ p[1] }} + {{ squares[2] }} × {{ p[2] }}
         = {{ prize.var }}, so the SD is {{ prize.sd:.3f }}.
      4. The total of two independent games has expected value {{ 2 * prize.mean }}, variance
         {{ 2 * prize.var }} and SD {{ sqrt(2 * prize.var):.3f }}.

      ## The usual mistake

      SDs are added. Two independent games have an SD of {{ sqrt(2 * prize.var):.2f }}, and not
      {{ 2 * prize.sd:.2f }}, because good and bad luck partly cancel. The larger figure belongs to
      one game with doubled prizes. Add the variances, and then take the square root.

      ## In Python

      ```python
      from scipy import stats

      prize = stats.rv_discrete(values=([{{ x }}], [{{ p }}]))
      print(prize.mean())  # {{ prize.mean:.2f }}
      print(prize.var(), prize.std())  # {{ prize.var:.2f }} and {{ prize.sd:.3f }}
      ```

questions:
  - id: count-the-outcomes
    type: numeric
    lesson: events
    tags: [events]
    decimals: 3
    hints: List outcomes that are equally likely, and count those in the event.
    cases:
      - let:
          least: integers(4, 12)
          totals: arange(least, 13)
          ways: 6 - abs(totals - 7)
        prompt: Two fair six-sided dice are rolled. What is the probability that their total is at least {{ least }}?
        answer: sum(ways) / 36
        mistakes:
          - {answer: len(totals) / 11, why: The 11 totals are not equally likely. Count among the 36 pairs of faces.}
          - {answer: 'sum(ways[1:]) / 36', why: 'That leaves out a total of exactly {{ least }}, which "at least" includes.'}
        solution: |
          There are 6 × 6 = 36 equally likely pairs of faces. The totals {{ totals }} come from
          {{ ways }} pairs in turn. The probability is {{ sum(ways) }} / 36 = {{ sum(ways) / 36:.3f }}.
      - let:
          n: integers(25, 61)
          k: integers(4, 10)
          multiples: floor(n / k)
        prompt: |
          One ticket is drawn at random from tickets numbered 1 to {{ n }}. What is the probability
          that its number is not a multiple of {{ k }}?
        answer: 1 - multiples / n
        mistakes:
          - {answer: multiples / n, why: That is the probability of a multiple. Subtract it from 1.}
        solution: |
          The multiples are {{ k * arange(1, multiples + 1) }}, so there are {{ multiples }}. The
          complement has probability 1 − {{ multiples }} / {{ n }} = {{ 1 - multiples / n:.3f }}.

  - id: which-complement
    type: choice
    lesson: events
    tags: [events]
    prompt: Three seeds are planted. What is the complement of the event "{{ event }}"?
    hints: List the numbers of seeds, from 0 to 3, that are in the event. The complement has all the others.
    choices:
      - {text: No seed sprouts, correct: 'counts == "0"', why: 'This covers 0 sprouts, so it is the complement of 1, 2 or 3.'}
      - {text: Every seed sprouts, correct: 'counts == "3"', why: 'This covers 3 sprouts, so it is the complement of 0, 1 or 2.'}
      - {text: At least one seed sprouts, correct: 'counts == "1 to 3"', why: 'This covers 1, 2 or 3 sprouts, so it is the complement of 0.'}
      - {text: At least one seed fails, correct: 'counts == "0 to 2"', why: 'This covers 0, 1 or 2 sprouts, so it is the complement of 3.'}
    cases:
      - let: {event: '"all three sprout"', counts: '"0 to 2"'}
      - let: {event: '"one or more sprout"', counts: '"0"'}
      - let: {event: '"all three fail"', counts: '"1 to 3"'}
      - let: {event: '"at most two sprout"', counts: '"3"'}

  - id: addition-rule
    type: numeric
    lesson: events
    tags: [events]
    let:
      a: integers(30, 56) / 100
      b: integers(25, 45) / 100
      both: integers(5, 23) / 100
      either: a + b - both
    require:
      - abs(both - a * b) > 0.02
      - abs(either - 0.5) > 0.02
    decimals: 3
    hints: P(A or B) = P(A) + P(B) − P(A and B).
    cases:
      - prompt: |
          At a college, {{ a:.0% }} of students play a sport, {{ b:.0% }} play an instrument, and
          {{ both:.0% }} do both. What is the probability that a student picked at random does at
          least one of the two?
        answer: either
        mistakes:
          - {answer: a + b, why: That counts the students who do both twice. Subtract them once.}
          - {answer: a + b - 2 * both, why: That is the probability of exactly one. "At least one" includes both.}
          - {answer: a + b - a * b, why: 'That finds the overlap by multiplying, which needs independence. Use the overlap that is given.'}
        solution: P(sport or instrument) = {{ a }} + {{ b }} − {{ both }} = {{ either }}.
      - prompt: |
          Of the cars at a garage, {{ a:.0% }} need tyres, {{ b:.0% }} need brakes, and {{ both:.0% }}
          need both. What is the probability that a car picked at random needs neither?
        answer: 1 - either
        mistakes:
          - {answer: 1 - a - b, why: That takes away the cars that need both twice. Add them back once.}
          - {answer: 1 - both, why: 'That is the probability of "not both", which includes cars that need one repair.'}
          - {answer: either, why: That is the probability of at least one repair. Subtract it from 1.}
        solution: |
          P(tyres or brakes) = {{ a }} + {{ b }} − {{ both }} = {{ either }}. "Neither" is its complement,
          with probability 1 − {{ either }} = {{ 1 - either }}.
      - prompt: |
          Of a café's customers, {{ a:.0% }} buy coffee, {{ b:.0% }} buy cake, and {{ either:.0% }} buy
          at least one of the two. What is the probability that a customer picked at random buys both?
        answer: both
        mistakes:
          - {answer: a * b, why: 'Multiplying needs independence, which these figures do not have. Use the addition rule.'}
        solution: |
          Adding the two shares counts the overlap twice, and "at least one" counts it once. So the
          overlap is the difference, {{ a }} + {{ b }} − {{ either }} = {{ both }}.

  - id: when-to-add
    type: open
    lesson: events
    tags: [events]
    cases:
      - prompt: |
          A forecast gives a 50% chance of rain on Saturday and a 50% chance on Sunday. A friend adds
          them, and says that rain at the weekend is certain. Is the adding valid? Explain.
        answer: |
          It is not valid. It can rain on both days, so the events are not disjoint, and adding counts
          those weekends twice. The probability is 0.5 + 0.5 − P(rain on both days), which is below 1
          whenever both days can be wet.
        points:
          - It is not valid, since it can rain on both days
          - The probability of rain on both days must be subtracted
      - prompt: |
          In one town, 42% of people have blood group A and 10% have group B, and everybody has exactly
          one of the groups A, B, AB and O. A nurse adds the figures, and says that a person picked at
          random has group A or group B with probability 0.52. Is the adding valid? Explain.
        answer: |
          It is valid. Nobody is in both groups, so the events are disjoint. The overlap that the
          addition rule subtracts is 0, which leaves 0.42 + 0.10.
        points:
          - It is valid, since the events are disjoint
          - The overlap to subtract is 0
      - prompt: |
          A report says that 70% of a firm's staff speak French and 60% speak German. A reader objects
          that this is impossible, since the figures add up to 130%. Is it impossible? What do the
          figures tell you about the staff who speak both?
        answer: |
          It is possible, since one person can speak both and is then counted twice. The share who
          speak at least one cannot be over 100%, so at least 70% + 60% − 100% = 30% speak both.
        points:
          - It is possible, since the events overlap
          - At least 30% speak both

  - id: which-probability
    type: choice
    lesson: conditional
    tags: [conditional-probability]
    hints: Ask which group the figure is a share of. If that is not everyone, it goes after the bar.
    shuffle: false
    choices:
      - {text: P(A | B), correct: meant == "a given b", why: 'This counts only within B, and asks how often A happens there.'}
      - {text: P(B | A), correct: meant == "b given a", why: 'This counts only within A, and asks how often B happens there.'}
      - {text: P(A and B), correct: meant == "both", why: 'This counts within the whole group, and asks how often both happen.'}
    cases:
      - prompt: A is "smokes" and B is "has a cough". Among patients with a cough, 40% smoke. Which probability is 0.4?
        let: {meant: '"a given b"'}
      - prompt: A is "is spam" and B is "has a link". Nine in ten spam messages have a link. Which probability is 0.9?
        let: {meant: '"b given a"'}
      - prompt: A is "works part-time" and B is "is a parent". Parents who work part-time make up 15% of the staff. Which probability is 0.15?
        let: {meant: '"both"'}
      - prompt: A is "the flight is late" and B is "there is fog". A flight is late 60% of the time when there is fog. Which probability is 0.6?
        let: {meant: '"a given b"'}
      - prompt: A is "is imported" and B is "is faulty". One part in fifty is a faulty import. Which probability is 0.02?
        let: {meant: '"both"'}
      - prompt: A is "took lessons" and B is "passed". The pass rate is 80% for those who took lessons. Which probability is 0.8?
        let: {meant: '"b given a"'}

  - id: given-that
    type: numeric
    lesson: conditional
    tags: [conditional-probability]
    decimals: 3
    hints: Divide the share or count with both by the share or count of the event that you know has happened.
    cases:
      - let:
          a: integers(40, 70) / 100
          b: integers(22, 36) / 100
          both: integers(8, 20) / 100
        require: [abs(both - a * b) > 0.02]
        prompt: |
          Of a site's visitors, {{ a:.0% }} use a phone, {{ b:.0% }} make a purchase, and {{ both:.0% }}
          do both. A visitor picked at random has made a purchase. What is the probability that they
          use a phone?
        answer: both / b
        mistakes:
          - {answer: both / a, why: That is P(purchase | phone). Divide by the event that you know has happened.}
          - {answer: both, why: That is a share of all visitors. Count only within those who made a purchase.}
        solution: P(phone | purchase) = P(both) / P(purchase) = {{ both }} / {{ b }} = {{ both / b:.3f }}.
      - let:
          counts: reshape(sample(arange(10, 80), 6), 3, 2)
          others: sum(counts[:2])
          sold: counts[0, 0] + counts[1, 0]
        prompt: |
          One of these tickets is picked at random, and it is not a senior's. What is the probability
          that it was bought online?

          {{ show_counts(counts, ["Child", "Adult", "Senior"], ["Online", "At the door"]) }}
        answer: sold / sum(others)
        mistakes:
          - {answer: 'sold / sum(counts[:, 0])', why: That is P(not a senior's | online). Divide by the tickets that are not a senior's.}
          - {answer: sold / sum(sum(counts)), why: That is a share of all the tickets. Leave the seniors' out of the total too.}
        solution: |
          Keep only the children's and adults' tickets. There are {{ others[0] }} + {{ others[1] }} =
          {{ sum(others) }}, of which {{ counts[0, 0] }} + {{ counts[1, 0] }} = {{ sold }} were bought
          online. The probability is {{ sold }} / {{ sum(others) }} = {{ sold / sum(others):.3f }}.

  - id: two-draws
    type: numeric
    lesson: conditional
    tags: [conditional-probability]
    let:
      k: integers(3, 8)
      rest: integers(3, 9)
      n: k + rest
    decimals: 3
    hints: After the first is taken there is one item fewer. Multiply by the second draw's probability given the first.
    cases:
      - prompt: |
          A box has {{ k }} flat batteries and {{ rest }} good ones. You take out two at random. What is
          the probability that both are flat?
        answer: k / n * (k - 1) / (n - 1)
        mistakes:
          - {answer: (k / n)^2, why: That puts the first battery back. The second draw has one flat battery fewer to find.}
          - {answer: k * (k - 1) / n^2, why: 'The total falls too. The second battery is one of {{ n - 1 }}.'}
        solution: |
          The first is flat with probability {{ k }}/{{ n }}. Given that, {{ k - 1 }} of the other
          {{ n - 1 }} are flat. So the probability is {{ k }}/{{ n }} × {{ k - 1 }}/{{ n - 1 }} =
          {{ k / n * (k - 1) / (n - 1):.3f }}.
      - prompt: |
          A ward has {{ k }} doctors and {{ rest }} nurses. Two different people are picked from them at
          random. What is the probability of picking one doctor and one nurse, in either order?
        answer: 2 * k * rest / (n * (n - 1))
        mistakes:
          - {answer: k * rest / (n * (n - 1)), why: That is one order only. Add the probability of the other order.}
          - {answer: 2 * k * rest / n^2, why: 'That lets one person be picked twice. The second is one of {{ n - 1 }}.'}
        solution: |
          The doctor can come first or second, and these ways are disjoint. So the probability is
          {{ k }}/{{ n }} × {{ rest }}/{{ n - 1 }} + {{ rest }}/{{ n }} × {{ k }}/{{ n - 1 }} =
          {{ 2 * k * rest / (n * (n - 1)):.3f }}.

  - id: total-probability
    type: numeric
    lesson: conditional
    tags: [conditional-probability]
    let:
      share: pick([15, 20, 25, 30, 35, 65, 70, 75, 80]) / 100
      rates: shuffle([integers(2, 9), integers(14, 30)]) / 100
      ways: '[share, 1 - share] * rates'
    prompt: |
      A shop gets {{ share:.0% }} of its peaches from a hill farm, and the rest from a valley farm. Of
      the hill peaches {{ rates[0]:.0% }} are bruised, and of the valley peaches {{ rates[1]:.0% }} are.
      What is the probability that a peach picked at random is bruised?
    answer: sum(ways)
    decimals: 3
    mistakes:
      - {answer: mean(rates), why: That gives the farms equal weight. Weight each rate by that farm's share of the peaches.}
      - {answer: sum(rates), why: These are shares of different groups. Multiply each by its farm's share before adding.}
    hints: Find P(hill and bruised) and P(valley and bruised), and add them.
    solution: |
      1. P(hill and bruised) = {{ share }} × {{ rates[0] }} = {{ ways[0] }}.
      2. P(valley and bruised) = {{ 1 - share }} × {{ rates[1] }} = {{ ways[1] }}.
      3. P(bruised) = {{ ways[0] }} + {{ ways[1] }} = {{ sum(ways) }}.

  - id: disjoint-or-independent
    type: choice
    lesson: independence
    tags: [independence]
    shuffle: false
    hints: Ask whether both can happen. If so, ask whether knowing one changes the probability of the other.
    choices:
      - {text: Disjoint, correct: relation == "disjoint", why: Disjoint events cannot both happen.}
      - {text: Independent, correct: relation == "independent", why: 'For independent events, knowing that one happened leaves the probability of the other unchanged.'}
      - {text: Overlapping and dependent, correct: relation == "dependent", why: 'Such events can both happen, and knowing that one did changes the probability of the other.'}
    cases:
      - prompt: One card is drawn from a shuffled pack. How are "it is a heart" and "it is a spade" related?
        let: {relation: '"disjoint"'}
        solution: A card has one suit, so a heart rules out a spade.
      - prompt: A fair die is rolled twice. How are "the first roll is a six" and "the second roll is a six" related?
        let: {relation: '"independent"'}
        solution: The second roll is a six with probability 1/6, whatever the first was.
      - prompt: Two socks are taken in turn from a drawer of 4 red and 4 blue, and kept. How are "the first is red" and "the second is red" related?
        let: {relation: '"dependent"'}
        solution: The second is red with probability 3/7 after a red, and 4/7 after a blue.
      - prompt: A whole number from 1 to 10 is picked at random. How are "it is even" and "it is at most 4" related?
        let: {relation: '"independent"'}
        solution: Half of all ten numbers are even, and so are half of the numbers from 1 to 4.
      - prompt: Two fair dice are rolled. How are "the first shows 6" and "the total is 5" related?
        let: {relation: '"disjoint"'}
        solution: With a 6 on the first die, the total is at least 7.
      - prompt: A fair die is rolled once. How are "it is even" and "it is more than 3" related?
        let: {relation: '"dependent"'}
        solution: Half of the faces are even, but two of the three faces 4, 5 and 6 are.

  - id: test-for-independence
    type: choice
    lesson: independence
    tags: [independence]
    let:
      a: integers(3, 7) / 10
      b: integers(3, 7) / 10
      gap: pick([-1, 0, 1])
      both: a * b + gap * integers(4, 9) / 100
      reading: '"P(A) is " + text(a) + ", and P(A | B) is " + text(both / b, ".3g") + "."'
    prompt: P(A) = {{ a }}, P(B) = {{ b }} and P(A and B) = {{ both }}. What does learning that B happened do to the probability of A?
    shuffle: false
    choices:
      - {text: 'It raises it, so they are dependent', correct: gap > 0, why: '{{ reading }}'}
      - {text: 'It lowers it, so they are dependent', correct: gap < 0, why: '{{ reading }}'}
      - {text: 'It leaves it, so they are independent', correct: gap == 0, why: '{{ reading }}'}
    hints: Work out P(A | B), and compare it with P(A).
    solution: |
      P(A | B) = {{ both }} / {{ b }} = {{ both / b:.3g }}, against P(A) = {{ a }}. You can also compare
      P(A and B) = {{ both }} with {{ a }} × {{ b }} = {{ a * b }}. These are equal just when the events
      are independent.

  - id: several-independent-events
    type: numeric
    lesson: independence
    tags: [independence]
    decimals: 3
    hints: Multiply for "all of them". For "at least one", find the probability of none and subtract it from 1.
    cases:
      - let:
          p: integers(4, 16) / 100
          n: integers(4, 9)
        prompt: |
          Each of {{ n }} scratch cards wins with probability {{ p }}, independently of the others.
          What is the probability that at least one wins?
        answer: 1 - (1 - p)^n
        mistakes:
          - {answer: n * p, why: 'Adding is for disjoint events, and several cards can win. Use the complement.'}
          - {answer: (1 - p)^n, why: That is the probability that none wins. Subtract it from 1.}
          - {answer: n * p * (1 - p)^(n - 1), why: That is the probability that exactly one wins.}
        solution: |
          One card loses with probability {{ 1 - p }}, so all lose with probability
          ${{ 1 - p }}^{{ n }}$. At least one wins with probability
          $1 - {{ 1 - p }}^{{ n }} = {{ 1 - (1 - p)^n:.3f }}$.
      - let:
          p: sample(arange(8, 30), 3) / 100
        prompt: |
          A machine runs only if all three of its parts work. They fail independently, with
          probabilities {{ p[0] }} for the pump, {{ p[1] }} for the belt and {{ p[2] }} for the motor.
          What is the probability that the machine runs?
        answer: prod(1 - p)
        mistakes:
          - {answer: 1 - prod(p), why: That is the probability that at least one part works. All three must.}
          - {answer: 1 - sum(p), why: 'Adding is for disjoint events, and several parts can fail together.'}
        solution: |
          Each part works with probability 1 minus its chance of failing. All three work with
          probability {{ 1 - p[0] }} × {{ 1 - p[1] }} × {{ 1 - p[2] }} = {{ prod(1 - p):.3f }}.

  - id: when-to-multiply
    type: open
    lesson: independence
    tags: [independence]
    cases:
      - prompt: |
          Two houses stand side by side on a river bank. Each floods in 1 year out of 100. An insurer
          puts the chance that both flood in one year at 1 in 10,000. Is that sound? Explain.
        answer: |
          It is not sound. Multiplying the two chances assumes independence, but one flood reaches both
          houses. Given that one floods, the other very likely does, so the chance of both is far
          higher, and may be close to 1 in 100.
        points:
          - Multiplying assumes independence, and the shared river makes the floods dependent
          - The true chance is much higher
      - prompt: |
          A fair coin has landed heads six times running. A player bets on tails, because "seven heads
          in a row has a chance of only 1 in 128". Is that sound? Explain.
        answer: |
          It is not sound. The tosses are independent, so the next is heads with probability 1/2. The 1
          in 128 is the chance of seven heads before any toss is made, and six of them have already
          happened.
        points:
          - Tosses are independent, so the chance is still 1/2
          - The 1 in 128 applies only before the first toss
      - prompt: |
          Two raffles in different towns each draw one ticket at random. You hold 1 of the 50 tickets in
          one, and 1 of the 20 in the other. You put your chance of winning both at 1 in 1,000. Is that
          sound? Explain.
        answer: |
          It is sound. The result of one draw tells you nothing about the other, so the wins are
          independent. Their probabilities then multiply, and 1/50 × 1/20 = 1/1,000.
        points:
          - It is sound, since the draws are independent
          - The probabilities of independent events multiply

  - id: bayes-by-counts
    type: parts
    lesson: bayes-rule
    tags: [bayes-rule, base-rate]
    let:
      base: integers(1, 9) / 100
      hit: pick([75, 80, 85, 90, 95]) / 100
      alarm: integers(3, 13) / 100
      test: screening(base, hit, 1 - alarm)
      ill: 10000 * base
    require: [abs(test.ppv - hit) > 0.05]
    prompt: |
      In a town, {{ base:.0% }} of people have an infection. A test is positive for {{ hit:.0% }} of
      those who have it, and for {{ alarm:.0% }} of those who do not. Picture 10,000 people taking it.
    parts:
      - id: caught
        type: numeric
        prompt: How many do you expect to be infected and test positive?
        answer: round(test.tp)
        kind: count
        mistakes:
          - {answer: 10000 * hit, why: That applies the rate to everyone. Apply it only to the infected.}
          - {answer: ill, why: That is all of the infected. The test misses some of them.}
      - id: alarms
        type: numeric
        prompt: How many do you expect to be free of it and test positive?
        answer: round(test.fp)
        kind: count
        mistakes:
          - {answer: 10000 * alarm, why: That applies the rate to everyone. Apply it only to those who are not infected.}
      - id: posterior
        type: numeric
        prompt: What is the probability that a person who tests positive is infected?
        answer: test.ppv
        decimals: 3
        follow: caught / (caught + alarms)
        mistakes:
          - {answer: test.tp / test.fp, why: 'That divides by the false positives alone. Divide by all the positives, true and false.'}
    hints:
      - Split the 10,000 into the infected and the others, and apply each group's own rate.
      - The answer to the last part is the true positives as a share of all the positives.
    solution: |
      1. Of the 10,000, {{ ill:.0f }} are infected, and {{ hit }} × {{ ill:.0f }} = {{ test.tp:.0f }} of them test positive.
      2. Of the other {{ 10000 - ill:,.0f }}, {{ alarm }} × {{ 10000 - ill:,.0f }} = {{ test.fp:,.0f }} test positive.
      3. P(infected | positive) = {{ test.tp:.0f }} / ({{ test.tp:.0f }} + {{ test.fp:,.0f }}) = {{ test.ppv:.3f }}.

  - id: bayes-by-formula
    type: numeric
    lesson: bayes-rule
    tags: [bayes-rule]
    let:
      update: bayes(prior, chance)
    require:
      - abs(update.posterior[0] - chance[0]) > 0.02
      - abs(update.posterior[0] - chance[0] / sum(chance)) > 0.02
    answer: update.posterior[0]
    decimals: 3
    hints:
      - For each possible cause, multiply its prior by its chance of giving what was seen.
      - Divide the product for the cause that you are asked about by the sum of all the products.
    cases:
      - let:
          spam: integers(10, 41) / 100
          prior: '[spam, 1 - spam]'
          chance: '[integers(30, 70), integers(2, 12)] / 100'
        prompt: |
          In an inbox, {{ spam:.0% }} of messages are spam. The word "free" is in {{ chance[0]:.0% }} of
          the spam and in {{ chance[1]:.0% }} of the other messages. A message has that word. What is
          the probability that it is spam?
        solution: |
          1. P(spam and "free") = {{ prior[0] }} × {{ chance[0] }} = {{ update.joint[0] }}.
          2. P(not spam and "free") = {{ prior[1] }} × {{ chance[1] }} = {{ update.joint[1] }}.
          3. These add up to {{ update.evidence }}, so P(spam | "free") = {{ update.joint[0] }} / {{ update.evidence }} = {{ update.posterior[0]:.3f }}.
      - let:
          prior: shuffle(pick([[0.5, 0.3, 0.2], [0.6, 0.25, 0.15], [0.45, 0.35, 0.2]]))
          chance: sample(arange(1, 10), 3) / 100
        prompt: |
          Three machines make all of a factory's bolts. A bolt picked at random is faulty. What is the
          probability that machine A made it?

          {{ table(["A", "B", "C"], prior, chance, headers=["Machine", "Share of bolts", "Fault rate"]) }}
        solution: |
          1. Each machine's share times its fault rate gives {{ update.joint }}.
          2. These add up to P(faulty) = {{ update.evidence }}.
          3. P(A | faulty) = {{ update.joint[0] }} / {{ update.evidence }} = {{ update.posterior[0]:.3f }}.
      - let:
          base: integers(15, 41) / 100
          hit: integers(65, 91) / 100
          specificity: integers(80, 98) / 100
          prior: '[base, 1 - base]'
          chance: '[1 - hit, specificity]'
        prompt: |
          At a clinic, {{ base:.0% }} of patients have flu. A quick test has a sensitivity of
          {{ hit:.0% }} and a specificity of {{ specificity:.0% }}. A patient tests negative. What is the
          probability that they have flu?
        mistakes:
          - {answer: 'update.posterior[1]', why: That is the probability that they do not have flu.}
        solution: |
          1. The test misses {{ 1 - hit:.0% }} of cases, so P(flu and negative) = {{ base }} × {{ 1 - hit }} = {{ update.joint[0] }}.
          2. P(no flu and negative) = {{ 1 - base }} × {{ specificity }} = {{ update.joint[1] }}.
          3. These add up to {{ update.evidence }}, so P(flu | negative) = {{ update.joint[0] }} / {{ update.evidence }} = {{ update.posterior[0]:.3f }}.

  - id: explain-the-base-rate
    type: open
    lesson: bayes-rule
    tags: [bayes-rule, base-rate]
    cases:
      - prompt: |
          One person in 1,000 has a disease. A test is positive for 99% of the ill and 1% of the
          healthy. A friend, tested at random, is positive and says "so it is 99% sure that I have it".
          Explain with counts what the chance really is.
        answer: |
          The 99% is the chance of a positive given the disease, which is the reverse of what the friend
          wants. Of 100,000 people, 100 are ill and 99 of them test positive. Of the 99,900 healthy, 999
          test positive. So the chance is 99 / 1,098, or about 9%.
        points:
          - The 99% is P(positive | ill), and not P(ill | positive)
          - False positives outnumber true ones, because the disease is rare
          - The chance is about 9%
      - prompt: |
          A burglar is known to be one of a city's 500,000 adults, and left a trace that matches 1 in
          10,000 innocent people. A man is found to match, and there is no other evidence. A lawyer says
          that his chance of being innocent is 1 in 10,000. Explain with counts what it really is.
        answer: |
          The 1 in 10,000 is the chance of a match given innocence, which is the reverse of what the
          lawyer claims. About 50 innocent adults match, as well as the burglar. With no other evidence
          he is one of about 51, so his chance of being innocent is about 98%.
        points:
          - The 1 in 10,000 is P(match | innocent), and not P(innocent | match)
          - About 50 innocent people match too
          - He is very probably innocent, at about 98%

  - id: what-moves-the-posterior
    type: choice
    lesson: lab-base-rates
    tags: [bayes-rule, base-rate]
    prompt: |
      A test for a disease has a sensitivity and a specificity of 90%. {{ change }} What happens to
      the probability that a person who tests positive is ill?
    shuffle: false
    hints: Ask what happens to the number of true positives, and to the number of false ones.
    choices:
      - {text: It goes up, correct: effect == "up", why: It goes up when true positives grow in number relative to false ones.}
      - {text: It goes down, correct: effect == "down", why: It goes down when false positives grow in number relative to true ones.}
      - {text: It stays put, correct: effect == "same", why: It stays put when true and false positives keep the same ratio.}
    cases:
      - let:
          change: '"It was used on patients with symptoms, and is now used on the public, where the disease is rarer. It performs as before."'
          effect: '"down"'
      - let:
          change: '"A new version has a specificity of 99%, and nothing else changes."'
          effect: '"up"'
      - let:
          change: '"Ten times as many people are now tested, with the same base rate."'
          effect: '"same"'
      - let:
          change: '"An outbreak triples the base rate, and the test performs as before."'
          effect: '"up"'
      - let:
          change: '"A cheaper version has a sensitivity of 60%, and nothing else changes."'
          effect: '"down"'
      - let:
          change: '"A fault now turns half of all positive results into negatives, at random, for ill and healthy people alike."'
          effect: '"same"'

  - id: two-positive-tests
    type: parts
    lesson: lab-base-rates
    tags: [bayes-rule, base-rate]
    let:
      base: integers(1, 13) / 100
      hit: integers(14, 20) / 20
      alarm: integers(1, 6) / 20
      once: bayes([base, 1 - base], [hit, alarm])
      twice: bayes([base, 1 - base], [hit^2, alarm^2])
    prompt: |
      At a plant, {{ base:.0% }} of welds are cracked. A scan flags {{ hit:.0% }} of cracked welds and
      {{ alarm:.0% }} of sound ones. Repeated scans of a weld are independent, given whether it is
      cracked.
    parts:
      - id: first
        type: numeric
        prompt: A weld is scanned once and flagged. What is the probability that it is cracked?
        answer: once.posterior[0]
        decimals: 3
      - id: second
        type: numeric
        prompt: It is scanned again, and flagged again. What is the probability now?
        answer: twice.posterior[0]
        decimals: 3
        follow: first * hit / (first * hit + (1 - first) * alarm)
        mistakes:
          - {answer: 1 - alarm^2, why: 'That is 1 minus the chance of two flags on a sound weld, which ignores the base rate.'}
          - {answer: '1 - once.posterior[1]^2', why: Both scans are about the same weld. Use the first posterior as the prior for the second.}
    hints:
      - Find the probability of being cracked and flagged, and of being sound and flagged.
      - For the second flag, multiply each of those by its chance of a flag once more.
    solution: |
      1. Cracked and flagged has probability {{ base }} × {{ hit }} = {{ once.joint[0] }}, and sound and
         flagged has {{ 1 - base }} × {{ alarm }} = {{ once.joint[1] }}. The posterior is
         {{ once.joint[0] }} / {{ once.evidence }} = {{ once.posterior[0]:.3f }}.
      2. With two flags these become {{ once.joint[0] }} × {{ hit }} = {{ twice.joint[0] }} and
         {{ once.joint[1] }} × {{ alarm }} = {{ twice.joint[1] }}. The posterior is
         {{ twice.joint[0] }} / {{ twice.evidence }} = {{ twice.posterior[0]:.3f }}.

  - id: mean-and-sd-of-a-variable
    type: parts
    lesson: expected-value
    tags: [expected-value]
    let:
      x: sort(sample(arange(0, 9), 3))
      p: shuffle(pick([[0.1, 0.3, 0.6], [0.2, 0.3, 0.5], [0.1, 0.2, 0.7], [0.1, 0.4, 0.5]]))
      sales: random_variable(x, p)
    require:
      - abs(sales.mean - mean(x)) > 0.15
      - sales.sd > 1.2
    data: [x, p]
    prompt: |
      The number of bikes that a shop sells in a day has these probabilities.

      {{ table(x, p, headers=["Bikes", "Probability"]) }}
    parts:
      - id: expected
        type: numeric
        prompt: What is the expected number sold?
        answer: sales.mean
        decimals: 2
      - id: spread
        type: numeric
        prompt: What is the standard deviation of the number sold?
        answer: sales.sd
        decimals: 2
        mistakes:
          - {answer: sd(x), why: That treats the three values as a sample. Weight each squared distance by its probability.}
          - {answer: sqrt(sales.mean_square), why: 'That is the root of E[X²]. Subtract the squared mean before taking the root.'}
    hints:
      - Multiply each value by its probability, and add.
      - Do the same with the squared values, subtract the squared mean, and take the square root.
    solution: |
      1. E[X] = {{ x[0] }} × {{ p[0] }} + {{ x[1] }} × {{ p[1] }} + {{ x[2] }} × {{ p[2] }} = {{ sales.mean }}.
      2. E[X²] = {{ x[0]^2 }} × {{ p[0] }} + {{ x[1]^2 }} × {{ p[1] }} + {{ x[2]^2 }} × {{ p[2] }} = {{ sales.mean_square }}.
      3. The variance is {{ sales.mean_square }} − {{ sales.mean }}² = {{ sales.var }}, and its square root is {{ sales.sd:.2f }}.

  - id: sd-of-a-combination
    type: numeric
    lesson: expected-value
    tags: [expected-value]
    decimals: 2
    hints: Work with variances. Those of independent amounts add, a fixed multiplier is squared, and a fixed extra does nothing.
    cases:
      - let:
          s: sample(arange(3, 13), 2)
        prompt: |
          Ben's journey time has an SD of {{ s[0] }} minutes, and Mia's has an SD of {{ s[1] }} minutes.
          The two are independent. What is the SD of Ben's time minus Mia's?
        answer: sqrt(sum(s^2))
        unit: minutes
        mistakes:
          - {answer: 'abs(s[0] - s[1])', why: SDs do not subtract. Each journey adds its own variance to the difference.}
          - {answer: 'sqrt(abs(s[0]^2 - s[1]^2))', why: Independent variances add even for a difference.}
          - {answer: sum(s), why: 'That adds the SDs. Add the variances, and take the square root.'}
        solution: The variances add, so the SD is $\sqrt{ {{ s[0] }}^2 + {{ s[1] }}^2 } = {{ sqrt(sum(s^2)):.2f }}$ minutes.
      - let:
          s: integers(15, 60) / 10
          rate: integers(2, 6)
          fee: integers(3, 9)
        prompt: |
          A taxi charges a fixed {{ fee }} euros, plus {{ rate }} euros a kilometre. The lengths of its
          trips have an SD of {{ s }} km. What is the SD of its fares?
        answer: rate * s
        unit: euros
        mistakes:
          - {answer: rate * s + fee, why: 'The fixed charge moves every fare alike, so it adds no spread.'}
          - {answer: rate^2 * s, why: The multiplier is squared for the variance. The SD is just multiplied by it.}
        solution: The fixed charge adds no spread, and the rate stretches every distance. The SD is {{ rate }} × {{ s }} = {{ rate * s }} euros.
      - let:
          s: integers(3, 9)
          n: pick([6, 10, 12, 18])
        prompt: |
          The weight of an egg has an SD of {{ s }} g. A box holds {{ n }} eggs, whose weights are
          independent. What is the SD of their total weight?
        answer: s * sqrt(n)
        unit: g
        mistakes:
          - {answer: n * s, why: 'That is for one egg counted {{ n }} times. For separate eggs, add the variances.'}
          - {answer: n * s^2, why: That is the variance. Take its square root.}
          - {answer: s / sqrt(n), why: 'That is the SD of their mean weight, and the question asks for the total.'}
        solution: The {{ n }} variances add, so the SD is $\sqrt{ {{ n }} \times {{ s }}^2 } = {{ s * sqrt(n):.2f }}$ g.

  - id: is-the-game-fair
    type: choice
    lesson: expected-value
    tags: [expected-value]
    let:
      sectors: integers(8, 25)
      winning: integers(1, 4)
      worth: integers(3, 13)
      prize: worth * sectors / winning
      edge: pick([-1, 0, 1])
      price: worth - edge
      reading: '"A spin pays " + text(worth) + " euros on average, and costs " + text(price) + "."'
    require: [prize == round(prize)]
    prompt: |
      A wheel has {{ sectors }} equally likely sectors. You win {{ prize }} euros on {{ winning }} of
      them, and nothing on the others. Each spin costs {{ price }} euros, which you do not get back.
      What is your expected profit on a spin?
    shuffle: false
    choices:
      - {text: Above zero, correct: edge > 0, why: '{{ reading }}'}
      - {text: Equal to zero, correct: edge == 0, why: '{{ reading }}'}
      - {text: Below zero, correct: edge < 0, why: '{{ reading }}'}
    hints: Find the expected prize, and subtract the cost.
    solution: The expected profit is {{ prize }} × {{ winning }}/{{ sectors }} − {{ price }} = {{ edge }}, in euros.

  - id: what-an-expected-value-says
    type: open
    lesson: expected-value
    tags: [expected-value]
    cases:
      - prompt: |
          The expected value of a roll of a fair die is 3.5. A student says that this must be wrong,
          because no face shows 3.5. What does the figure mean?
        answer: |
          It is the mean in the long run: the average of very many rolls settles near 3.5. It is found by
          weighting each face by its probability, and it need not be a likely value or even a possible one.
        points:
          - It is the average over very many rolls
          - It need not be a possible value
      - prompt: |
          A house has a 1 in 1,000 chance each year of a fire that costs 200,000 euros. Full insurance
          costs 300 euros a year. Compare the owner's expected yearly cost with and without it. Why
          might buying it still be sensible?
        answer: |
          Without insurance the expected cost is 200,000 / 1,000 = 200 euros, which is 100 less than with
          it. But an expected value says nothing about spread. Insurance replaces a small chance of ruin
          with a fixed cost, and that can be worth 100 euros.
        points:
          - The expected cost is 200 euros without insurance and 300 with it
          - Insurance removes the spread, and so the chance of a ruinous loss
