bank: samples
title: Claims and samples

lessons:
  - id: luck
    title: What luck can do
    seed: 1
    let:
      gaps: (binomial(200, 0.8, 2000) - binomial(200, 0.8, 2000)) / 2
      old: integers(154, 161)
      extra: integers(5, 9)
      lead: extra / 2
      as_large: sum(abs(gaps) >= lead)
    text: |
      A model's **accuracy** is the share of examples that it gets right. Take two models that are
      equally good: each is right 80% of the time. Score each on its own 200 random examples, and
      take the gap in **percentage points**, so that 83% against 80% is a gap of 3. This
      **histogram** counts how often each gap came up in 2,000 such contests.

      {{ histogram(gaps, x_label="gap between equal models (percentage points)") }}

      About half the time, one wins by 3 points or more. It just drew easier examples. **A score is
      the truth plus luck**, and small samples hold more luck.

      So there are two ways to be wrong. You can **ship noise**: take a lucky gap for an improvement.
      Or you can **miss a real effect**: on 200 examples each, a model that really is 2 points better
      fails to win a third of the time.

      This course keeps asking one question: *what would I see if nothing had changed?*

      ## Worked example

      Your old model gets {{ old }} of 200 right, and the new one gets {{ old + extra }} of another 200.

      1. The scores are {{ old / 2 }}% and {{ (old + extra) / 2 }}%, so the gap is {{ lead }} points.
      2. Equal models were at least that far apart in {{ as_large }} of the 2,000 contests above, or
         {{ as_large / 2000:.0% }} of them.
      3. Luck often makes such a gap, so it is weak evidence that anything changed.

      More examples shorten luck's reach. For models near 80%, in 19 contests out of 20:

      | Examples for each model | Luck moves the gap by at most |
      |---|---|
      | 50 | 16 points |
      | 200 | 8 points |
      | 2,000 | 2.5 points |
      | 20,000 | 0.8 points |

      ## The usual mistake

      It is tempting to take the score at face value. A tie on 50 examples does not show that two
      models are equal, since luck can hide a large gap. And the best of many scores is likely to be
      among the luckiest. Only the real part of its lead comes back on fresh examples. That part is about
      half if real differences and luck spread the scores equally, and each has a bell-shaped histogram
      like the one above.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      # Right answers out of 200, for two equal models in many contests.
      a, b = rng.binomial(200, 0.8, size=(2, 100_000))
      gaps = (a - b) / 2  # in percentage points
      print(np.mean(np.abs(gaps) >= {{ lead }}))  # about {{ as_large / 2000:.2f }} ± 0.05
      ```

  - id: scratchpad
    title: The answer box and the scratchpad
    needs: [describing/centre]
    let:
      x: shuffle(concat(shuffle(arange(11, 28))[:4], integers(80, 120)))
      m: mean(x)
    text: |
      Some questions come with data, drawn afresh each time. You choose the calculation, and drill
      does the arithmetic.

      **The answer box** takes a number or a formula, such as `3/8` or `mean(x)`, where `x` is a name
      from the question's data.

      **Keep four significant figures** as you work, and round only your answer. Count them from
      the first digit that is not 0: write 0.001437, not 0.001. A small error in one step can grow in
      the next. If your answer is close, drill asks once more, but a quiz does not.

      **ctrl+r** opens the **scratchpad**, a calculator that knows the question's data. There, `?`
      lists the functions, `?mean` explains one, and **Tab** completes a name. Names that you keep
      work in the answer box too. If you prefer your own tools, **ctrl+s** saves the data as CSV.

      Two summaries come up throughout the course. The **mean**, or average, is the total divided by
      the count. The **median** is the middle value once the values are sorted, or the mean of the
      middle two. It is also called the 50th **percentile**, since about 50% of the values lie below it.

      ## Worked example

      Five requests took {{ x }} milliseconds (ms), and `x` holds those times.

      1. `m = mean(x)` gives {{ sum(x) }} / 5 = {{ m }}, and keeps it under the name `m`.
      2. In order, the times are {{ sort(x) }}, so `median(x)` is {{ median(x) }}.
      3. `x < m` is a **condition**: it is true or false for each time. True counts as 1, so
         `sum(x < m)` is {{ sum(x < m) }}, the count below the mean. `mean(x < m)` is
         {{ mean(x < m) }}, their share.
      4. A condition in square brackets **filters** a list, keeping the items where it is true.
         `x[x < m]` is {{ x[x < m] }}.
      5. `max` and `min` give the largest and the smallest value. So `mean(x[x < max(x)])` is the
         mean without the slowest request, {{ mean(x[x < max(x)]) }}.

      One list can filter another. If `y` holds the sizes of the same five requests, `y[x < m]` gives
      the sizes of the fast ones.

      ## The usual mistake

      The mean is often taken for the middle. Here four of the five times are below it, because one
      slow request pulls it up, while the median stays put. Data with a long tail of large values
      are **skewed** to the right, as times and prices usually are. A long tail of small values is
      a skew to the left.

      ## In Python

      ```python
      import numpy as np

      x = np.array([{{ x }}])
      print(x.mean())  # {{ m:.1f }}
      print(np.median(x))  # {{ median(x):.1f }}
      print(np.mean(x < x.mean()))  # {{ mean(x < m):.1f }}
      print(x[x < x.max()].mean())  # {{ mean(x[x < max(x)]):.2f }}
      ```

  - id: population
    title: Population, frame and sample
    needs: [luck]
    let:
      archive: integers(93, 96)
      future: integers(85, 90)
      right: 5 * archive + pick([-1, 1]) * integers(2, 8)
      score: right / 5
      counts: arange(501)
      miss: sum(binomial_pmf(counts, 500, archive / 100) * abs(counts / 5 - archive))
    text: |
      A claim is about a **population**: every case that you care about. You can only draw from the
      **frame**: the cases within your reach. What you measure is the **sample**. In a **random
      sample**, a lottery picks the cases, and every case in the frame has the same chance.

      A **parameter** is a number that describes the population. It is fixed, and usually unknown. A
      **statistic** is computed from the sample, and changes with the sample.

      Two gaps separate a statistic from its parameter.

      - From sample to frame is **sampling error**, the luck of the draw.
      - From frame to population is whatever makes the two differ. Drawing at random does nothing
        about that.

      ## Worked example

      You want a spam filter's accuracy on next month's mail. You label a random 500 messages from
      last month's archive, and the filter gets {{ right }} of them right.

      1. Next month's mail is the population, the archive is the frame, and the 500 are the sample.
      2. The statistic is {{ right }} / 500 = {{ score }}%.
      3. Suppose that accuracy on the whole archive is {{ archive }}%. The sampling error is
         {{ score }} − {{ archive }} = {{ score - archive:+.1f }} points.
      4. Suppose too that new kinds of spam bring next month's accuracy down to {{ future }}%. That
         is the parameter, and the frame is off by {{ archive }} − {{ future }} = {{ archive - future:+d }} points.
      5. The two gaps add up to the whole error, {{ score - future:+.1f }} points.

      In practice you see only the statistic, and must reason about both gaps.

      ## The usual mistake

      People expect a larger population to need a larger sample. But the likely size of the sampling
      error depends on how many cases you draw, and hardly at all on how many you leave. One spoonful
      tastes a well-stirred pot of any size, and a share from a random 1,000 is rarely off by more than
      3 points. The fraction matters only once you draw a good part of the frame: draw all of it, and
      no sampling error is left.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)

      def average_miss(size):
          frame = np.arange(size) < {{ archive / 100 }} * size  # True where it is right
          scores = [rng.choice(frame, 500, replace=False).mean()
                    for _ in range(2000)]
          return 100 * np.abs(np.array(scores) - frame.mean()).mean()

      # The miss, in points, is much the same for either size of frame.
      print(average_miss(20_000))  # about {{ miss:.2f }} ± 0.08
      print(average_miss(2_000_000))  # about {{ miss:.2f }} ± 0.08
      ```

  - id: skewed-frames
    title: The error that more data leaves
    needs: [population, describing/centre]
    let:
      quiet: integers(88, 96)
      noisy: integers(62, 75)
      share: pick([0.3, 0.4, 0.6])
      live: share * quiet + (1 - share) * noisy
      archive: 0.9 * quiet + 0.1 * noisy
    text: |
      A frame is **unrepresentative** when it holds the wrong mix of cases. Random samples from it
      scatter around the frame's value, and not around the population's. The **bias** is what the
      estimate averages over many samples, minus the truth.

      The cure is a better frame or, failing that, **reweighting**: measure each group's rate in the
      sample, then combine the rates with the population's shares. That works if every group is in the
      frame, and if its cases there are typical of the group.

      ## Worked example

      A speech model is right on {{ quiet }}% of quiet clips and {{ noisy }}% of noisy ones. Quiet
      clips make up {{ share:.0% }} of live traffic, but 90% of the archive that you test on.

      1. Overall accuracy is a **weighted mean**: multiply each group's rate by its share, and add.
         On live traffic it is {{ share }} × {{ quiet }} + {{ 1 - share }} × {{ noisy }} = {{ live }}%.
      2. On the archive it is 0.9 × {{ quiet }} + 0.1 × {{ noisy }} = {{ archive }}%.
      3. Samples from the archive average {{ archive }}%, so the bias is {{ archive }} − {{ live }} =
         {{ archive - live:+.1f }} points.
      4. To reweight, score the sample's quiet and noisy clips separately, and put those two scores
         into step 1. The result scatters around {{ live }}%.

      ## The usual mistake

      A huge sample feels safe. But the sample's size appears nowhere in the steps above: more data
      shrinks the scatter and leaves the bias. With a million clips from the archive you get about
      {{ archive }}% every time, and feel very sure of it. A random 1,000 from live traffic come far
      closer to the truth.

      ## In Python

      ```python
      import numpy as np

      accuracy = [{{ quiet }}, {{ noisy }}]  # quiet clips, then noisy ones
      live = np.average(accuracy, weights=[{{ share }}, {{ 1 - share }}])
      archive = np.average(accuracy, weights=[0.9, 0.1])
      print(live)  # {{ live:.1f }}
      print(archive - live)  # {{ archive - live:.1f }}
      ```

  - id: logs
    title: What the logs leave out
    needs: [skewed-frames]
    let:
      happy: pick([8000, 8500, 9000])
      unhappy: 10000 - happy
      if_happy: pick([0.02, 0.03, 0.04])
      if_unhappy: pick([0.16, 0.2, 0.24])
      good: round(happy * if_happy)
      bad: round(unhappy * if_unhappy)
    text: |
      A log looks like the whole truth, but something decided which rows got written.

      **Selection bias** arises when a case's chance of being recorded is tied to what you are
      measuring. A model in production selects its own data in this way: you learn the outcome only
      for the cases that it let through. And a random row is not a random user, since busy users fill
      more rows.

      **Survivorship bias** is selection by lasting long enough to be counted. Requests that time out
      leave no **latency**, or response time. Customers who quit answer no survey. The survivors can
      look better just because the worst cases have gone.

      A log gives a **conditional probability**: a share among only the cases that meet a condition.
      P(happy | rated) is read as "the probability of being happy, given that the user left a rating".
      To find it, count the users who are both, and divide by the number who rated.

      ## Worked example

      Of 10,000 users, {{ happy:,d }} are happy, which is {{ happy / 10000:.0% }}. A rating is left by
      {{ if_happy:.0% }} of the happy users and {{ if_unhappy:.0% }} of the unhappy ones.

      1. The log gets {{ happy:,d }} × {{ if_happy }} = {{ good }} good ratings, and
         {{ unhappy:,d }} × {{ if_unhappy }} = {{ bad }} bad ones.
      2. So P(happy | rated) is {{ good }} / {{ good + bad }} = {{ good / (good + bad):.0% }}, far below
         the share of all users who are happy.
      3. The order matters. P(rated | happy) is a share of another group, and is {{ if_happy:.0% }}.
      4. If you know each row's chance of being recorded, weight it by 1 over that chance. The good
         ratings stand for {{ good }} / {{ if_happy }} = {{ happy:,d }} users, and the bad ones for
         {{ bad }} / {{ if_unhappy }} = {{ unhappy:,d }}. That restores the {{ happy / 10000:.0% }}.

      ## The usual mistake

      A logged figure gets reported as if it described everyone. First ask what had to happen for a
      row to exist. Losing rows causes no bias if a lottery gives every row the same chance. Unequal
      chances call for weights, but no weight can restore cases that had no chance of being recorded. For
      those, collect a small random sample that bypasses the filter.

      ## In Python

      ```python
      import numpy as np

      happy = np.repeat([True, False], [{{ good }}, {{ bad }}])  # one for each rating
      chance = np.where(happy, {{ if_happy }}, {{ if_unhappy }})
      print(happy.mean())  # {{ good / (good + bad):.3f }}
      print(np.average(happy, weights=1 / chance))  # {{ happy / 10000:.3f }}
      ```

questions:
  - id: bad-days
    type: choice
    tags: [noise, sample-size]
    lesson: luck
    shuffle: false
    choices:
      - text: The team with the small sample
        correct: winner == "small"
        why: A small sample gets a result more often when that result takes a large stroke of luck.
      - text: The team with the large sample
        correct: winner == "large"
        why: A large sample gets a result more often when that result takes a score near the truth.
      - text: The two teams come out about level
        correct: winner == "level"
        why: They are level when only the centre of the scores matters, and not how far they swing.
    cases:
      - prompt: |
          A model is right 90% of the time, and never changes. Every day, one team checks 20 of its
          predictions at random and another checks 200. Each raises an alarm if it scores 80% or less.
          Who raises more alarms?
        let: {winner: '"small"'}
        solution: |
          Every alarm here is bad luck. Four or more misses in 20 turn up about one day in eight. Forty
          or more in 200 turn up less than once a century.
      - prompt: |
          A model's accuracy has slipped from 90% to 75%. Every day, one team checks 20 of its
          predictions at random and another checks 200. Each raises an alarm if it scores 80% or less.
          Who now raises more alarms?
        let: {winner: '"large"'}
        solution: |
          The truth is below the line, so it takes good luck to escape an alarm. A sample of 20 has
          that luck on 23% of days, and a sample of 200 on only 4%.
      - prompt: |
          Every day for years, one team checks 20 of a model's predictions at random and another checks
          200. Each writes down the percentage that were wrong. Whose daily figures have the higher
          average?
        let: {winner: '"level"'}
        solution: |
          Both average the model's true error rate. The small sample swings further from day to day,
          but its high days and low days cancel.
      - prompt: |
          A fifth of your users are on phones. Every week, one team surveys 25 random users and another
          surveys 400. Who more often finds that over a third of its sample are on phones?
        let: {winner: '"small"'}
        solution: |
          A third is far from the true fifth, so it takes luck. A sample of 25 gets there about one
          week in 20, and a sample of 400 practically never does.
      - prompt: |
          Of all readers, 60% prefer a new summariser to the old one. One team keeps running polls of 11
          random readers, and another runs polls of 301. Who finds a majority for the new one in a
          greater share of its polls?
        let: {winner: '"large"'}
        solution: |
          A majority for the new one is the truth, so only bad luck hides it. That happens in a quarter
          of the polls of 11, and in fewer than one in 4,000 of the polls of 301.
      - prompt: |
          Exactly half of all readers prefer a new logo to the old one. One team keeps running polls of
          11 random readers, and another runs polls of 301. Who finds a majority for the new one in a
          greater share of its polls?
        let: {winner: '"level"'}
        solution: |
          With the truth right on the line, a swing of any size is as likely to go one way as the other.
          Each team finds a majority in half of its polls. The small polls only give wider majorities.

  - id: beyond-luck
    type: choice
    tags: [noise]
    lesson: luck
    let:
      n: pick([500, 1000])
      rate: pick([0.7, 0.8, 0.85])
      gaps: 100 * (binomial(n, rate, 1000) - binomial(n, rate, 1000)) / n
      spread: 100 * sqrt(2 * rate * (1 - rate) / n)
      beyond: pick([true, true, false])
      side: pick([1, -1])
      size: uniform(4.5, 5.5) if beyond else uniform(0.5, 1)
      gap: side * round(size * spread / 100 * n) * 100 / n
      as_large: sum(abs(gaps) >= abs(gap))
    require:
      - as_large == 0 or not beyond
      - gap == round(gap, 1)
    prompt: |
      Your new model {{ "beat" if gap > 0 else "trailed" }} the old one by {{ abs(gap) }}
      {{ "point" if abs(gap) == 1 else "points" }}. The bars show the gaps in 1,000 such contests
      between two *equal* models. What can you say?

      {{ histogram(gaps, x_label="new minus old (percentage points)", x_limits=[-6 * spread, 6 * spread]) + rule(x=gap, label="your gap") }}
    choices:
      - text: Luck alone often makes a gap this large
        correct: not beyond
        why: Equal models were at least this far apart in {{ as_large }} of the 1,000 contests.
      - text: The new model is very probably better
        correct: beyond and gap > 0
        why: That takes a gap to the right of nearly everything that luck produces.
      - text: The new model is very probably worse
        correct: beyond and gap < 0
        why: That takes a gap to the left of nearly everything that luck produces.
      - text: The two models are exactly as good
        why: No contest can show that. A small real difference hides easily among the lucky ones.
    hints:
      - Is your gap among those that equal models produce, or well outside them?
    solution: |
      {{ "Your gap lies outside everything that luck produced, so luck is a poor explanation." if beyond else "Your gap lies in the thick of what luck produces, so it is weak evidence of any change." }}
      A gap means little until you know how far the score moves by itself.

  - id: best-of-fifty
    type: choice
    tags: [noise]
    lesson: luck
    shuffle: false
    choices:
      - text: Hardly any of it
        correct: lasts == "none"
        why: A gap vanishes on fresh data when luck made all of it.
      - text: Roughly half of it
        correct: lasts == "half"
        why: About half lasts when real differences and luck are both bell-shaped, and spread the scores about equally.
      - text: Nearly the whole of it
        correct: lasts == "whole"
        why: A gap lasts when the luck in its measurement is tiny beside it.
    cases:
      - prompt: |
          You try 50 wordings of a prompt, each on its own 100 random examples. Unknown to you, every
          wording is right exactly 80% of the time. The winner scores 89%, which is 9 points above the
          average. How much of that lead should you expect in production?
        let: {lasts: '"none"'}
        solution: |
          The best of 50 such scores is typically 88% or 89%. Picking the winner picks the luckiest
          draw, and the luck does not ship with it. Expect 80%, and no less: luck is not repaid either.
      - prompt: |
          You score 50 classifiers, each on 100,000 random examples of live traffic. The winner scores
          89%, which is 9 points above the average. How much of that lead should you expect on more of
          the same traffic?
        let: {lasts: '"whole"'}
        solution: |
          On 100,000 examples, luck moves a score by only tenths of a point. Picking the winner may
          flatter it by that much, but the rest of the 9 points is real.
      - prompt: |
          You test 50 labellers on 100 random items each. Their true accuracies form a bell, and
          typically differ from the average by 4 points. Luck typically moves a score by 4 points too. The
          best scores 12 points above the average. How much of that lead should you expect in a second test?
        let: {lasts: '"half"'}
        solution: |
          The top scorer is probably both skilled and lucky, and here the two contribute equally. The
          skill comes back and the luck does not, so expect a lead of about 6 points.
      - prompt: |
          A lottery shares out requests among 200 servers that are alike in every way. In one minute,
          the worst server's failure rate is 6 points above the average. You change nothing. How much of
          that gap should you expect in the next minute?
        let: {lasts: '"none"'}
        solution: |
          The servers do not differ, so the worst one just drew the hardest requests. Expect it to be
          average next time. Had you restarted it, the restart would seem to have worked.
      - prompt: |
          You pick the best of 50 prompts on 100 examples. Then you test just that prompt and the
          current one, on 20,000 fresh random examples each, and it leads by 7 points. How much of
          this second lead should you expect on more such examples?
        let: {lasts: '"whole"'}
        solution: |
          The luck that won the first round plays no part in the second. On 20,000 fresh examples each,
          luck rarely moves a gap by even a point.
      - prompt: |
          Each month you audit 200 random orders at each of 80 warehouses. Their true error rates are
          steady, form a bell, and differ about as much as luck moves an audit's result. This month's ten
          worst are 4 points above the average. How much of that gap should you expect from them next month?
        let: {lasts: '"half"'}
        solution: |
          The ten worst results come from warehouses that tend to be both poor and unlucky. Next month
          they are just as poor, but their luck is fresh, so expect about half of the gap.

  - id: two-ways-wrong
    type: open
    tags: [noise]
    lesson: luck
    cases:
      - prompt: |
          A team has one rule: score the old model and the new on 100 examples, and ship whichever is
          ahead. In what two ways can the rule let them down, and what would make both rarer?
        answer: |
          A new model that is really worse can come out ahead by luck, so they ship noise. One that is
          really better can fall behind by luck, so they miss a real effect. More examples shrink the
          luck, which makes both rarer.
        points:
          - A model that is no better can win by luck, and be shipped
          - A better model can lose by luck, and be dropped
          - A larger sample makes both rarer
      - prompt: |
          A team once shipped a model whose lead was only luck. It still scores each model on 100
          examples, but now ships only when the new one leads by 10 points or more. Its real gains are
          usually 2 or 3 points. What has the new rule made better, what has it made worse, and what
          should the team do?
        answer: |
          Luck seldom gives an equal model a lead of 10 points, so the team ships noise less often. But a
          real gain of 2 or 3 points seldom clears that bar either, so it now misses most real effects.
          Moving the bar only trades one error for the other. With thousands of examples, a low bar can
          keep both rare.
        points:
          - A model that is no better is shipped less often
          - Most real gains are now missed
          - It takes more examples, and not only another bar, to make both errors rare

  - id: a-tie
    type: choice
    tags: [noise, sample-size]
    lesson: luck
    prompt: |
      {{ study }} Each figure comes from its own random sample. Is the true gain at least 2 percentage
      points?
    shuffle: false
    choices:
      - text: The data show that it is
        correct: verdict == "yes"
        why: That takes a gap which is above 2 points by more than luck's reach.
      - text: The data leave it open
        correct: verdict == "open"
        why: That is the verdict when the gap is within luck's reach of 2 points.
      - text: The data show that it is smaller
        correct: verdict == "no"
        why: That takes a gap which is below 2 points by more than luck's reach.
    cases:
      - let:
          study: '"An old model gets 40 of 50 examples right, and so does a new one."'
          verdict: '"open"'
        solution: |
          With 50 examples each, luck can move the gap by about 16 points. A tie fits a gain of 2
          points about as well as it fits no gain.
      - let:
          study: '"An old model scores 80% on 200,000 examples, and so does a new one on as many."'
          verdict: '"no"'
        solution: |
          With 200,000 examples each, luck rarely moves the gap by more than a quarter of a point. It
          could not hide a gain of 2, so this tie does tell you something.
      - let:
          study: '"Of 20,000 users, 78% finish the old sign-up form. Of another 20,000, 83% finish the new one."'
          verdict: '"yes"'
        solution: |
          With 20,000 users each, luck's reach is about 0.8 points. The gap is 5, so the true gain is
          very probably between 4 and 6.
      - let:
          study: '"An old search engine answers 38 of 50 queries well, and a new one answers 41 of 50 well."'
          verdict: '"open"'
        solution: |
          The gap is 6 points, but that is only three queries. With 50 each, luck's reach is about 16
          points, so the new engine could even be worse.
      - let:
          study: '"An old route delivers 80.0% of 500,000 parcels on time, and a new one 80.7% of as many."'
          verdict: '"no"'
        solution: |
          With 500,000 parcels each, luck's reach is under 0.2 points. The gain of 0.7 is very probably
          real, and just as clearly short of 2.
      - let:
          study: '"An old scanner reads 130 of 200 labels correctly, and a new one reads 186 of 200."'
          verdict: '"yes"'
        solution: |
          The scores are 65% and 93%, a gap of 28 points. With 200 labels each, luck's reach is about 8.
          A modest sample is enough when the gap is this large.

  - id: faster-than-average
    type: parts
    tags: [summaries]
    lesson: scratchpad
    let:
      n: pick([100, 200])
      ms: round(lognormal(uniform(4, 5.2), uniform(0.9, 1.3), n)) + 20
      average: mean(ms)
      share: mean(ms < average)
    require:
      - share > 0.62
      - min(abs(ms - average)) > 0.6
      - max(ms) < 12 * average
    data: [ms]
    prompt: |
      Are half of all requests faster than average? `ms` holds the response times of {{ n }} requests.

      {{ histogram(ms, x_label="response time (ms)") }}
    parts:
      - id: m
        type: numeric
        prompt: What is the mean response time? You can type a formula.
        answer: average
        decimals: 0
        unit: ms
        mistakes:
          - answer: median(ms)
            name: median for mean
            why: That is the median, the middle value. The mean is `mean(ms)`.
      - id: faster
        type: numeric
        prompt: What proportion of the requests were faster than that mean?
        answer: share
        decimals: 2
        follow: mean(ms < m)
        mistakes:
          - answer: 1 - share
            name: the other side
            why: That is the share that were slower. Faster means a smaller time.
          - answer: '0.5'
            name: median for mean
            why: Half lie below the *median*. The mean need not be in the middle.
    hints:
      - '`ms < 100` is true or false for each request. The mean of such a list is the share that are true.'
    solution: |
      `mean(ms)` is {{ average:.1f }} ms, and `mean(ms < mean(ms))` is {{ share }}.

      So {{ sum(ms < average) }} of the {{ n }} requests beat the average. A few very slow ones pull
      the mean well above the middle request, which took {{ median(ms) }} ms. Even a correct number
      can suggest a false claim.

  - id: gain-from-nothing
    type: numeric
    tags: [noise]
    lesson: scratchpad
    let:
      n: pick([100, 200, 250])
      scores: binomial(n, uniform(0.7, 0.88), 10) / n
      gain: max(scores) - min(scores)
    require:
      - gain > 0.04
    data: [scores]
    prompt: |
      One unchanged model was scored on ten random test sets of {{ n }} examples. `scores` holds its
      accuracies:

      {{ scores }}

      Call the worst run "before" and the best "after". How large a gain in accuracy (after minus
      before) could you announce?
    answer: gain
    decimals: 3
    mistakes:
      - answer: max(scores) - mean(scores)
        name: mean for minimum
        why: That compares the best run with the average. Compare it with the worst.
    hints:
      - '`max` and `min` each take a list.'
    solution: |
      `max(scores) - min(scores)` is {{ max(scores) }} − {{ min(scores) }} = {{ gain }}.

      That is a gain of {{ 100 * gain }} percentage points from changing nothing. A real improvement
      has to be judged against movement of this kind.

  - id: bigger-pot
    type: choice
    tags: [sample-size]
    lesson: population
    prompt: |
      {{ surveys }} Both shares are near one half. Which estimate is likely to be closer to its own
      population's share?
    shuffle: false
    choices:
      - text: A's, by a clear margin
        correct: closer == "a"
        why: A is more precise when it draws many more cases, or nearly its whole population.
      - text: B's, by a clear margin
        correct: closer == "b"
        why: B is more precise when it draws many more cases, or nearly its whole population.
      - text: They are about equally precise
        correct: closer == "equal"
        why: That holds when the samples are about the same size, and each is a small part of its population.
    cases:
      - let:
          surveys: '"To find the share who use dark mode, app A asks a random 1,000 of its 100,000 users. App B asks a random 1,000 of its 10 million."'
          closer: '"equal"'
        solution: |
          Both ask 1,000 and leave nearly everyone out. It makes almost no difference that A asks 1% of
          its users and B only 0.01%.
      - let:
          surveys: '"To find the share of photos that show a face, team A checks a random 200 of its 10,000. Team B checks a random 2,000 of its 20 million."'
          closer: '"b"'
        solution: |
          B checks ten times as many photos. A's fraction is larger, at 2%, but that is far too small
          to help.
      - let:
          surveys: '"To find the share of invoices paid late, firm A audits a random 480 of its 500. Firm B audits a random 480 of its million."'
          closer: '"a"'
        solution: |
          The samples are the same size, but A has seen all but 20 of its invoices. Luck can act only
          through those few, so very little sampling error is left.
      - let:
          surveys: '"To find the share who commute by car, city A polls a random 0.1% of its 4 million adults. Town B polls a random 0.1% of its 100,000."'
          closer: '"a"'
        solution: |
          The same fraction gives A 4,000 answers and B only 100. Precision comes from the count.
      - let:
          surveys: '"To find the share of pages in English, crawler A reads a random 2,000 of its 5 billion. Crawler B reads a random 2,050 of its 200,000."'
          closer: '"equal"'
        solution: |
          Both read about 2,000 pages, and even B leaves 99% unread. The size of what is left makes
          almost no difference.
      - let:
          surveys: '"To find the share who work from home, firm A asks a random 100 of its 50,000 staff. Firm B asks all 80 of its staff, and all reply."'
          closer: '"b"'
        solution: |
          B has fewer answers, but they are its whole population, so it has no sampling error at all.

  - id: name-the-three
    type: open
    tags: [frames]
    lesson: population
    cases:
      - prompt: |
          A support bot launches worldwide next month. To predict how often it will answer correctly, you
          grade 3,000 random chats from its staff-only trial. Name the population, the frame and the
          sample. Which gap worries you more?
        answer: |
          The population is the chats that customers will have after launch, the frame is all the chats in
          the staff trial, and the sample is the 3,000 graded. The worry is the gap between frame and
          population: staff know the product and ask different questions, and drawing at random from their
          chats cannot mend that.
        points:
          - The population is customers' chats after launch
          - The frame is the trial's chats, and the sample is the 3,000
          - Staff chats may be unlike customers', however randomly they are drawn
      - prompt: |
          An auditor wants the share of last year's invoices that a model misread. A database holds every
          one of them, and she checks 25 drawn from it at random. Name the population, the frame and the
          sample. Which gap worries you more?
        answer: |
          The population is last year's invoices, the frame is the database, and the sample is the 25.
          The frame holds the whole population and nothing else, so there is no gap between those two.
          The worry is sampling error, since one invoice moves her figure by 4 points. She should draw
          more.
        points:
          - The population is last year's invoices, and the sample is the 25
          - The frame is the database, which matches the population
          - The worry is sampling error, because the sample is small

  - id: which-is-fixed
    type: choice
    tags: [parameters]
    lesson: population
    choices:
      - text: A parameter
        correct: term == "parameter"
        why: A parameter describes the whole population, and stays the same whichever sample is drawn.
      - text: A statistic
        correct: term == "statistic"
        why: A statistic is worked out from the sample alone, and changes with the sample.
      - text: A sampling error
        correct: term == "error"
        why: A sampling error is the difference between a random sample's figure and its frame's.
      - text: A gap between frame and population
        correct: term == "gap"
        why: That gap is the difference which remains even when you measure the whole frame.
    cases:
      - prompt: |
          You want a tagger's accuracy on an archive of 2 million photos. You check a random 400, and
          report that the tagger is 91% accurate. What is the 91%?
        let: {term: '"statistic"'}
        solution: |
          The report speaks of the archive, but the number came from 400 photos. Another 400 might give
          88%, while the archive's own accuracy stays the same.
      - prompt: |
          You want the mean size of the files on a disk. After trying a few random files, you run a
          script over every one of them, and get 3.1 MB. What is the 3.1 MB?
        let: {term: '"parameter"'}
        solution: |
          It describes every file that you care about. A parameter is usually unknown, but it is still a
          parameter when you can compute it.
      - prompt: |
          You want the share of last week's orders that arrived late. A random 300 from the full list
          give 12%. A later count of the whole list gives 10%. What is the difference of 2 points?
        let: {term: '"error"'}
        solution: |
          The list is both the frame and the population, so only the luck of the draw separates the 12%
          from the 10%. Nobody made a mistake.
      - prompt: |
          You want the share of all customers who pay by card, but can reach only the online shop's
          records. A count of every record gives 90%. The share among all customers turns out to be 70%.
          What is the difference of 20 points?
        let: {term: '"gap"'}
        solution: |
          Every record was counted, so luck played no part. The customers within reach differ from the
          customers that you care about.

  - id: sampling-error
    type: numeric
    tags: [parameters, noise]
    lesson: population
    let:
      count: pick([300, 400, 500])
      jobs: round(lognormal(uniform(3, 4), 0.5, count))
      timed: shuffle(jobs)[:8]
      error: mean(timed) - mean(jobs)
    require:
      - abs(error) > 1
    data: [jobs, timed]
    prompt: |
      For once you can see the whole population: `jobs` holds the run times, in seconds, of all
      {{ count }} of last night's jobs. A colleague estimated their mean from a random eight, `timed`:

      {{ timed }}

      What is the sampling error of that estimate (statistic minus parameter)?
    answer: error
    decimals: 1
    unit: s
    mistakes:
      - answer: mean(timed)
        name: estimate for error
        why: That is the statistic itself. Subtract the parameter that it estimates.
    hints:
      - The statistic is the sample's mean. The parameter is the population's.
    solution: |
      The statistic is {{ mean(timed):.3f }} s and the parameter is {{ mean(jobs):.3f }} s, so
      `mean(timed) - mean(jobs)` is about {{ error:+.1f }} s.

      The estimate is too {{ "high" if error > 0 else "low" }}, yet nobody made a mistake. Another
      eight jobs would miss by another amount, perhaps on the other side.

  - id: skewed-archive
    type: parts
    tags: [frames, bias]
    lesson: skewed-frames
    let:
      accuracy: '[integers(88, 97), integers(60, 79)]'
      live_scans: 5 * integers(4, 17)
      archive_scans: 5 * integers(2, 19)
      live: '[live_scans, 100 - live_scans]'
      archive: '[archive_scans, 100 - archive_scans]'
      n: pick([500, 1000, 2000])
      times: pick([4, 25, 100])
      truth: sum(live * accuracy) / 100
      centre: sum(archive * accuracy) / 100
      skew: centre - truth
    require:
      - abs(skew) > 3 and live_scans != 50
    data: [accuracy, live, archive]
    prompt: |
      A receipt reader does better on scans than on photos. You estimate its live accuracy from
      {{ n:,d }} random receipts out of a large archive, which has a different mix.

      {{ table(["scans", "photos"], accuracy, live, archive, headers=["Kind", "Accuracy (%)", "Share of live (%)", "Share of archive (%)"]) }}
    parts:
      - id: actual
        type: numeric
        prompt: What is its true accuracy on live traffic?
        answer: truth
        decimals: 1
        unit: '%'
        mistakes:
          - answer: centre
            name: frame for population
            why: That weights by the archive's shares. Live accuracy uses the live shares.
          - answer: mean(accuracy)
            name: unweighted mean
            why: That counts both kinds equally. Weight each by its share of live traffic.
      - id: bias
        type: numeric
        prompt: What is the bias of your estimate (its average minus the truth), in percentage points?
        answer: skew
        decimals: 1
        unit: percentage points
        follow: centre - actual
        mistakes:
          - answer: centre
            name: estimate for bias
            why: That is what the estimate averages. Subtract the truth.
      - id: later
        type: numeric
        prompt: You draw {{ n * times:,d }} receipts from the archive instead. What is the bias now?
        answer: skew
        decimals: 1
        unit: percentage points
        follow: bias
        mistakes:
          - answer: skew / sqrt(times)
            name: more data shrinks bias
            why: More data shrinks the scatter. The sample still has the archive's mix.
          - answer: skew / times
            name: more data shrinks bias
            why: More data shrinks the scatter. The sample still has the archive's mix.
          - answer: '0'
            name: more data shrinks bias
            why: A large sample homes in on the archive's accuracy, which is not the live one.
    hints:
      - Weight the two accuracies by the live shares, then by the archive's.
      - Does the sample's size appear anywhere in that calculation?
    solution: |
      Live: {{ live[0] / 100 }} × {{ accuracy[0] }} + {{ live[1] / 100 }} × {{ accuracy[1] }} = {{ truth }}%.

      Archive: {{ archive[0] / 100 }} × {{ accuracy[0] }} + {{ archive[1] / 100 }} × {{ accuracy[1] }} = {{ centre }}%.

      The bias is {{ centre }} − {{ truth }} = {{ skew }} points. The sample's size never entered,
      so {{ times }} times the data leaves the same bias. It gives a steadier estimate of the wrong number.

  - id: where-it-settles
    type: choice
    tags: [frames, bias]
    lesson: skewed-frames
    let:
      truth: pick([70, 75, 80, 85])
      off_a: pick([0, 0, -1, 1]) * uniform(5.5, 7)
      off_b: pick([0, 0, -1, 1]) * uniform(5.5, 7)
      sizes: round(50 * 10^linspace(0, 3, 19))
      a: 100 * cumsum(binomial(diff(concat(0, sizes)), (truth + off_a) / 100)) / sizes
      b: 100 * cumsum(binomial(diff(concat(0, sizes)), (truth + off_b) / 100)) / sizes
    require:
      - max(abs(concat(a, b) - truth)) < 10
      - max(abs(a[-3:] - truth - off_a)) < 0.45
      - max(abs(b[-3:] - truth - off_b)) < 0.45
    prompt: |
      Two teams estimate a model's accuracy, each from its own frame, and keep adding examples. The
      true accuracy is {{ truth }}%. Whose estimate shows a bias?

      {{ panels(line(sizes, a, title="Team A", x_label="examples", y_label="estimate (%)", log_x=true, y_limits=[truth - 10, truth + 10]) + rule(y=truth, label="truth"), line(sizes, b, title="Team B", x_label="examples", y_label="estimate (%)", log_x=true, y_limits=[truth - 10, truth + 10]) + rule(y=truth, label="truth")) }}
    shuffle: false
    choices:
      - text: Only team A's
        correct: off_a != 0 and off_b == 0
        why: That shows as A settling away from the truth, and B on it.
      - text: Only team B's
        correct: off_a == 0 and off_b != 0
        why: That shows as B settling away from the truth, and A on it.
      - text: Both teams'
        correct: off_a != 0 and off_b != 0
        why: That shows as both lines settling away from the truth.
      - text: Neither team's
        correct: off_a == 0 and off_b == 0
        why: That shows as both lines settling on the truth, however they began.
    hints:
      - Ignore the early wandering. Where does each line end up?
    solution: |
      A settles at {{ a[-1]:.0f }}% and B at {{ b[-1]:.0f }}%, against a truth of {{ truth }}%. The
      wandering on the left is sampling error, which more data removes. Any clear gap left on the right
      is bias. In practice nobody draws the truth for you, and a biased line looks just as steady.

  - id: big-or-random
    type: choice
    tags: [bias, sample-size]
    lesson: skewed-frames
    prompt: '{{ study }} Which figure can you trust to within about 3 percentage points?'
    shuffle: false
    choices:
      - text: The large sample's, but not the small one's
        correct: large and not small
        why: That holds when the large sample represents the population, and the small one is biased or tiny.
      - text: The small sample's, but not the large one's
        correct: small and not large
        why: That holds when the large sample has the wrong frame, and the small one is a random 1,000 or more from the right one.
      - text: Both the large sample's and the small one's
        correct: large and small
        why: That holds when both represent the population, and even the small one has about 1,000 cases or more.
      - text: Neither the large sample's nor the small one's
        correct: not large and not small
        why: That holds when the large sample has the wrong frame, and the small one is biased or tiny.
    cases:
      - let:
          study: '"You want the share of your 5 million users who have a slow connection. You measure the 400,000 who installed the HD video add-on, and also 1,500 drawn at random from all users."'
          large: false
          small: true
        solution: |
          People with slow connections tend to avoid an HD add-on, and size does not remove that bias.
          A random 1,500 from the right frame are rarely off by 3 points.
      - let:
          study: '"You want the share of all comments that are abusive. You label 40,000 drawn at random from all comments, and also 1,500 drawn at random from those that readers reported."'
          large: true
          small: false
        solution: |
          Both draws are random, but only the large one is from the right frame. Reported comments are
          far more likely to be abusive than the rest.
      - let:
          study: '"You want the share of 80 million stored images that are blurred. You check a random 200,000 of them, and a colleague checks a random 2,000."'
          large: true
          small: true
        solution: |
          Both come from the right frame, and 2,000 are enough for 3 points, however small a fraction
          they are. The larger sample is more precise than you asked for.
      - let:
          study: '"You want the share of all customers who are satisfied. You have 90,000 reviews that customers chose to write, and answers from 15 customers drawn at random from all of them."'
          large: false
          small: false
        solution: |
          Customers who choose to write may feel very differently from the rest. The random 15 have no
          such bias, but a single answer moves their figure by nearly 7 points.

  - id: reweight
    type: numeric
    tags: [frames, bias]
    lesson: skewed-frames
    let:
      checked: '[pick([500, 600, 800]), pick([200, 250]), pick([80, 100])]'
      right: binomial(checked, [uniform(0.9, 0.96), uniform(0.78, 0.86), uniform(0.6, 0.72)])
      first: 5 * integers(4, 9)
      second: 5 * integers(4, 8)
      live: '[first, second, 100 - first - second]'
      rates: right / checked
      weighted: sum(live * rates)
      raw: 100 * sum(right) / sum(checked)
    require:
      - raw - weighted > 2 and argmax(rates) == 0
      - abs(weighted - 100 * mean(rates)) > 0.4
    data: [checked, right, live]
    prompt: |
      Your test set is mostly English, but live traffic is not. Within each language, the test
      examples are typical.

      {{ table(["English", "Spanish", "Hindi"], checked, right, live, headers=["Language", "Checked", "Right", "Share of live (%)"]) }}

      Reweight the results to estimate the model's accuracy on live traffic.
    answer: weighted
    decimals: 1
    unit: '%'
    mistakes:
      - answer: raw
        name: frame for population
        why: That is accuracy on the test set's own mix. Weight each language by its live share.
      - answer: 100 * mean(rates)
        name: unweighted mean
        why: That counts the languages equally. Weight each by its live share.
    hints:
      - Find each language's accuracy first. `right / checked` gives all three.
    solution: |
      The three accuracies are {{ rates[0]:.4f }}, {{ rates[1]:.4f }} and {{ rates[2]:.4f }}. Multiply
      each by its live share and add: `sum(live * right / checked)` is {{ weighted:.1f }}%.

      The raw test score, {{ raw:.1f }}%, is higher because the test set is rich in the language that
      the model finds easiest.

  - id: ten-times-more
    type: open
    tags: [bias, sample-size]
    lesson: skewed-frames
    cases:
      - prompt: |
          A camera model will run day and night, but its test images were all taken by day. One colleague
          proposes ten times as many images from the same source. Another proposes reweighting. Will either
          give its round-the-clock accuracy? What would?
        answer: |
          Neither will. More daytime images only pin down daytime accuracy, and reweighting needs a
          night-time rate to weight, which this frame cannot supply. Collect night images, even a few
          hundred, and combine the two rates by their shares of real use.
        points:
          - More data from the same frame cuts the noise and leaves the bias
          - Reweighting cannot restore a group that is wholly absent
          - The frame must be widened to include night images
      - prompt: |
          Half of a translator's live requests are chat, which it finds hard, and half are news. Its test
          set has 9,000 typical news items and 1,000 typical chats. One colleague proposes ten times as
          many items from the same source. Another proposes reweighting. Will either give its live
          accuracy? Say how, or why not.
        answer: |
          Reweighting will. Both groups are present and typical, so score each separately and give the
          two scores equal weight, as live traffic does. Ten times the data would still be 90% news, so
          its plain score would be too high by just as much.
        points:
          - More data with the same mix leaves the bias
          - Reweighting works, because both groups are present and typical
          - Score news and chat separately, and weight each by one half

  - id: faster-under-load
    type: choice
    tags: [survivorship, logs]
    lesson: logs
    shuffle: false
    choices:
      - text: It tends to be too low
        correct: bias == "low"
        why: A figure runs low when the cases with high values are the likelier to be left out.
      - text: It tends to be on target
        correct: bias == "none"
        why: A figure stays on target when being left out has nothing to do with a case's value.
      - text: It tends to be too high
        correct: bias == "high"
        why: A figure runs high when the cases with low values are the likelier to be left out.
    cases:
      - prompt: |
          Requests are cut off after 2 seconds, which happens to one in 20. A dashboard shows the mean
          latency of the millions that complete. How does that figure compare with the mean time that
          all requests kept their clients waiting?
        let: {bias: '"low"'}
        solution: |
          The slowest requests are just the ones that go uncounted. A shorter timeout makes this
          dashboard look better, even if no request gets faster.
      - prompt: |
          A training recipe is run 500 times. Runs that go badly wrong end with a useless model, and save
          no score. How does the mean of the saved accuracies compare with the mean accuracy of all the
          models that the recipe produced?
        let: {bias: '"high"'}
        solution: |
          The worst models are missing, so the survivors flatter the recipe. Report the share of runs
          that failed beside the mean.
      - prompt: |
          To save space, a service draws a random number for each request, and logs it with a chance of
          1 in 100. How does the mean latency in the log compare with the mean latency of all requests?
        let: {bias: '"none"'}
        solution: |
          The log lacks 99% of the requests, but slow and fast ones had the same chance of being kept.
          It is a random sample, with some luck in it and no bias.
      - prompt: |
          A year ago, 10,000 customers subscribed on launch day. A table records the length of each
          subscription when it is cancelled, and has 3,000 of them so far. How does their mean length
          compare with the mean that all 10,000 will reach in the end?
        let: {bias: '"low"'}
        solution: |
          Every subscription in the table lasted under a year, and every missing one will last longer.
          Here it is the survivors that are left out.
      - prompt: |
          A tracing tool keeps every request that takes over a second, and a random 1% of the others. How
          does the mean latency of the kept requests compare with the mean latency of all requests?
        let: {bias: '"high"'}
        solution: |
          A slow request is 100 times as likely to be kept as a fast one. Weighting each kept fast request
          by 100 removes the bias.
      - prompt: |
          A lottery assigns each order to one of ten databases. A flood destroys three of them, with all
          their orders. How does the mean value of the surviving orders compare with the mean value of
          all orders?
        let: {bias: '"none"'}
        solution: |
          Surviving had nothing to do with an order's value, because a lottery decided where it was
          stored. The sample is smaller, but it is still random.

  - id: count-the-missing
    type: numeric
    tags: [survivorship, logs]
    lesson: logs
    let:
      sent: 1000 * integers(8, 40)
      lost: binomial(sent, uniform(0.02, 0.07))
      logged: sent - lost
      slow: binomial(logged, uniform(0.005, 0.02))
      share: 100 * (slow + lost) / sent
    data: [sent, logged, slow]
    prompt: |
      Clients sent {{ sent:,d }} requests. The latency log holds {{ logged:,d }} of them, of which
      {{ slow }} took over a second. All the others hit the 5-second timeout and were never logged.

      What percentage of all requests kept a client waiting for over a second?
    answer: share
    decimals: 1
    unit: '%'
    mistakes:
      - answer: 100 * slow / logged
        name: survivors only
        why: That counts only the logged slow requests. Each one that timed out also took over a second.
      - answer: 100 * lost / sent
        name: timeouts only
        why: That counts only the timeouts. Add the slow requests that did finish.
    hints:
      - How many requests are missing from the log, and how long did each of them wait?
    solution: |
      The log is missing {{ sent:,d }} − {{ logged:,d }} = {{ lost:,d }} requests, all of them slow. So
      the share is ({{ slow }} + {{ lost:,d }}) / {{ sent:,d }} = {{ share:.2f }}%.

      The log alone says {{ slow / logged:.1% }}. It leaves out exactly the cases that you were looking for.

  - id: approved-only
    type: choice
    tags: [selection, logs]
    lesson: logs
    prompt: '{{ study }} How can you estimate that from these records alone?'
    choices:
      - text: Take a plain share, with equal weights on the rows that you use
        correct: remedy == "plain"
        why: That works when all the cases that you ask about had the same chance of being recorded.
      - text: Take a share that gives some rows more weight than others
        correct: remedy == "weights"
        why: That is needed when the chances of being recorded differ, and works when they are known and above zero.
      - text: There is no sound way, however many such rows you collect
        correct: remedy == "none"
        why: That holds when some of the cases that you ask about had no chance of being recorded.
    cases:
      - let:
          study: '"A lender approves everyone who scores over 600 and nobody else, and records who repaid. You want the share who would repay among applicants who score from 500 to 600."'
          remedy: '"none"'
        solution: |
          None of those applicants got a loan, so none has an outcome. Any figure for them rests on
          assumptions, until the lender approves some of them.
      - let:
          study: '"A lender approves everyone who scores over 600, and records each score and who repaid. It may raise the bar, so you want the share who repay among applicants who score over 700."'
          remedy: '"plain"'
        solution: |
          The log is selected, but everyone whom you ask about is in it. Filter it to scores over 700,
          and take the share who repaid.
      - let:
          study: '"Reviewers check every payment that a model flags as likely fraud, and a random 2% of the others. You want the share of all payments that are fraudulent."'
          remedy: '"weights"'
        solution: |
          Flagged payments are 50 times as likely to be checked, so a plain share runs high. Count each
          checked payment that was not flagged 50 times, and each flagged one once.
      - let:
          study: '"A filter deletes the mail that it takes for spam, unread. Staff label a random 5% of the mail that gets through. You want the share of all genuine mail that the filter deletes."'
          remedy: '"none"'
        solution: |
          The labels are a random sample of only the delivered mail. No deleted message is ever read,
          so nothing shows how many of them were genuine.
      - let:
          study: '"A ranker chooses the advert on 99% of page views. On a random 1%, which are marked in the log, a lottery chooses it. You want the share of views that would get a click if the lottery always chose."'
          remedy: '"plain"'
        solution: |
          The marked views are a random sample that bypasses the ranker. Take the share of those that got
          a click, and leave the other rows out.
      - let:
          study: '"A crash reporter records a random 1 in 10 sessions on phones, and 1 in 1,000 on desktops, which crash less. You want the share of all sessions that crash."'
          remedy: '"weights"'
        solution: |
          Each recorded phone session stands for 10 sessions, and each desktop session for 1,000. With
          equal weights, phones count far too much.

  - id: rows-are-not-users
    type: choice
    tags: [selection, logs]
    lesson: logs
    prompt: '{{ study }} What should you expect of this estimate?'
    shuffle: false
    choices:
      - text: It runs low
        correct: bias == "low"
        why: That happens when the draw gives too little chance to the cases that raise the figure.
      - text: It is free of bias
        correct: bias == "none"
        why: That holds when the things that you draw at random are the things that the claim counts.
      - text: It runs high
        correct: bias == "high"
        why: That happens when the draw gives too much chance to the cases that raise the figure.
    cases:
      - let:
          study: '"Paying users make far more requests than others. To estimate the share of users who pay, you draw 1,000 random rows from the request log, and take the share made by a paying user."'
          bias: '"high"'
        solution: |
          A random row is a fair sample of requests, not of users. Paying users fill more rows, so even
          the whole log overstates their share. Draw from a list of users.
      - let:
          study: '"A few accounts are bots, and each sends a huge number of messages. To estimate the share of messages that bots send, you draw 1,000 random accounts, and take the share that are bots."'
          bias: '"low"'
        solution: |
          The claim counts messages, but the draw counts a bot once, however much it sends. Draw from a
          list of messages.
      - let:
          study: '"A few customers place most of the orders, and they like express delivery. To estimate the share of orders sent by express, you draw 1,000 random orders, and take the share sent that way."'
          bias: '"none"'
        solution: |
          The claim counts orders, and every order had the same chance. The heavy customers fill much
          of the sample, just as they fill much of the population.
      - let:
          study: '"A machine runs one job at a time, some for seconds and some for hours. To estimate the mean length of a job, you look at 1,000 random moments, and average the full lengths of the jobs then running."'
          bias: '"high"'
        solution: |
          A job that runs ten times as long is ten times as likely to be caught. Draw from a list of
          jobs, and not of moments.
      - let:
          study: '"Some readers came to a site once last month, and others came daily. To estimate the share of readers who came only once, you draw 1,000 random visits, and take the share made by such a reader."'
          bias: '"low"'
        solution: |
          A daily reader has about 30 chances of being drawn, and a one-time reader has one. Draw from a
          list of readers.
      - let:
          study: '"Most users store a few files, and some store hundreds. To estimate the mean number of files for each user, you draw 1,000 random users from the full list, and average their counts."'
          bias: '"none"'
        solution: |
          The claim is about users, and each had the same chance, whatever they store. Drawing random
          files and looking up their owners is what runs high.

  - id: loyal-users
    type: open
    tags: [survivorship]
    lesson: logs
    cases:
      - prompt: |
          In a survey of current users, those who joined three years ago are far happier than those who
          joined last month. A slide concludes: "The product grows on people." Does the survey show that?
          Explain, and say what you would check.
        answer: |
          No. Unhappy users leave, so after three years mostly the happy ones remain, while last month's
          group still includes those who will quit. That gives this result even if no opinion ever changes.
          To check, follow the same people from the day that they join, counting those who leave, and see
          whether each person's rating rises.
        points:
          - It does not, since unhappy early users have left and the survey misses them
          - The older group is filtered, and the newer one is not yet
          - Follow the same people over time, including those who leave
      - prompt: |
          A firm follows all 5,000 drives that it bought five years ago. It records every failure, and
          finds that 90% still work. A colleague objects: "That is survivorship bias, since it only counts
          the drives that lasted." Is the objection right? What kind of study would have that bias?
        answer: |
          No. The study began with every drive, and the failed ones are still among the 5,000 that it
          divides by. Survivorship bias needs the failures to drop out of the records. Testing only the
          five-year-old drives that are in the racks today would have it, since the dead ones have been
          thrown away.
        points:
          - The objection is wrong, since the failed drives are counted in the total
          - A study of only the drives still in use would have the bias
      - prompt: |
          A search starts 1,000 training runs, and stops the worse half at each checkpoint. A chart shows
          that the mean score of the runs still going rises at every checkpoint. A slide concludes:
          "Training for longer helps." Does the chart show that? Explain, and say what you would check.
        answer: |
          No. Dropping the worse half raises the mean of the rest, even if no run ever improves. Each point
          on the chart describes a more select group. To check, let a random set of runs go to the end
          whatever they score, and compare each with its own earlier scores.
        points:
          - It does not, since dropping the worst runs raises the mean by itself
          - Follow the same runs throughout, without stopping the poor ones
