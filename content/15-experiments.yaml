bank: experiments
title: Experiments in practice

lessons:
  - id: assignment
    title: Hashing and stratifying
    needs: [ab-tests/randomising, intervals/standard-error]
    let:
      ids: integers(1000, 9000) + arange(6)
      buckets: hash_bucket(ids, salt="checkout")
      within: integers(8, 13)
      half_gap: integers(5, 10)
      total: within^2 + half_gap^2
    text: |
      A user must get the same arm at every visit, on any server. The usual way is a **hash**, a function
      that turns a text into a number that looks random but never changes. Hash the user's id together
      with a **salt**, a text that is unique to the experiment. The remainder on dividing by 100 is the
      user's **bucket**, and each arm owns a range of buckets. A new salt gives an unrelated split.

      Chance can still leave one arm with more big spenders. To **stratify**, divide the users into
      **strata**, groups that were alike before the test, and split each stratum in the same proportion.
      The estimate is the average of the strata's effects, weighted by their shares of all users. Its
      variance comes only from the variance *within* strata, and the variance *between* their means drops
      out. In a large test, weighting like this after plain hashing gains nearly as much.

      ## Worked example

      1. With the salt `checkout`, users {{ ids }} fall in buckets {{ buckets }}.
      2. Buckets 0 to 49 get the new page, so {{ sum(buckets < 50) }} of these six do.
      3. Half of all users are new, and spend 30 on average. The rest spend {{ 30 + 2 * half_gap }}. Each
         mean is {{ half_gap }} from the overall mean, so the variance between strata is {{ half_gap^2 }}.
      4. Within each stratum the SD is {{ within }}, so the total variance is
         ${{ within^2 }} + {{ half_gap^2 }} = {{ total }}$.
      5. Stratifying removes {{ half_gap^2 }} of that {{ total }}, so it needs
         {{ half_gap^2 / total:.0% }} fewer users for the same SE.

      ## The usual mistake

      Using one salt for every experiment puts the same users together each time. Whatever the last
      treatment did to them is then credited to the next one. Python's own `hash` fails the other way:
      for a text, it changes from one process to the next, so users switch arms.

      ## In Python

      ```python
      import hashlib
      import numpy as np

      def bucket(user, salt):
          digest = hashlib.sha256(f"{salt}:{user}".encode()).hexdigest()
          return int(digest, 16) % 100

      buckets = [bucket(user, "checkout") for user in [{{ ids }}]]
      print(buckets)  # {{ buckets }}

      between = np.var([30, {{ 30 + 2 * half_gap }}])
      print(between / (between + {{ within }}**2))  # {{ half_gap^2 / total:.2f }}
      ```

  - id: relative-lift
    title: Relative lift and its interval
    needs: [tests/two-rates, intervals/rates]
    let:
      a: integers(380, 421)
      b: integers(470, 521)
      result: relative_lift(a, 4000, b, 4000)
      error_a: sqrt((1 - a / 4000) / a)
      error_b: sqrt((1 - b / 4000) / b)
    text: |
      A rate that goes from 10% to 12% has an **absolute lift** of 2 percentage points, and a **relative
      lift** of 20%. The relative lift is $R - 1$, where $R$ is the new rate over the old.

      Both rates are estimates. The **delta method** finds the SE of a formula by treating it as a
      straight line near the estimates. For a ratio of independent estimates, it says that their
      **relative errors**, each SE over its estimate, add in squares:

      $$\text{SE}(R) = R\,\sqrt{(\text{SE}_A/p_A)^2 + (\text{SE}_B/p_B)^2}$$

      For a rate $p$ with $x$ successes, the squared relative error is $(1 - p)/x$. So the precision of
      a rare event's lift depends on the count of successes, whatever the count of users.

      The method needs a denominator that is many SEs from 0. With few successes, it is better to build
      the interval for $\log R$, whose SE is the square root above, and take `exp` of its ends.

      ## Worked example

      Of 4,000 users an arm, {{ a }} convert in A and {{ b }} in B.

      1. $R = {{ b }}/{{ a }} = {{ b / a:.4f }}$, a relative lift of {{ result.lift:.1% }}.
      2. The relative errors are {{ error_a:.4f }} for A and {{ error_b:.4f }} for B.
      3. Adding their squares, taking the root and multiplying by $R$ gives an SE of {{ result.se:.4f }}.
      4. The lift ± 1.96 SE runs from {{ result.ci[0]:.1% }} to {{ result.ci[1]:.1% }}.

      ## The usual mistake

      It is tempting to divide the absolute lift's interval by the control's rate. That treats the
      divisor as known. The result is nearly right for a small lift, but too narrow for a large gain,
      and too wide for a large loss.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      wins = np.array([{{ a }}, {{ b }}])
      rates = wins / 4000
      ratio = rates[1] / rates[0]
      se = ratio * np.sqrt(np.sum((1 - rates) / wins))
      print(stats.norm.interval(0.95, ratio - 1, se))  # {{ result.ci[0]:.3f }} to {{ result.ci[1]:.3f }}
      ```

  - id: ratio-metrics
    title: Ratio metrics
    needs: [relative-lift, causes/pearson]
    let:
      views: integers(10, 41, 8)
      clicks: binomial(views, [0.05, 0.6, 0.1, 0.3, 0.02, 0.5, 0.15, 0.1])
      result: ratio_metric(clicks, views)
      gaps: clicks - result.ratio * views
    text: |
      A **ratio metric** divides one total by another, such as clicks by page views. If users were
      randomised, the users are independent and their views are not: some people click on everything.
      So the SE has to be built from one row for each user.

      Let $Y$ be a user's clicks and $X$ their views. The metric is $R = \bar Y/\bar X$. The delta method
      measures how far each user is from the clicks that $R$ predicts, $Y - RX$:

      $$\text{SE}(R) = \frac{\text{SD}(Y - RX)}{\bar X \sqrt{n}}$$

      From summaries, with $r$ for the correlation of $X$ and $Y$, the variance of $Y - RX$ is

      $$s_Y^2 - 2 R\,r\,s_X s_Y + R^2 s_X^2$$

      To compare two arms, add their squared SEs and take the root. The mean of the users' own ratios
      is a different metric. It counts each user equally, where $R$ counts each view equally.

      ## Worked example

      A real test has thousands of users, but eight will show the steps.

      {{ table(views=views, clicks=clicks) }}

      1. $R = {{ sum(clicks) }}/{{ sum(views) }} = {{ result.ratio:.4f }}$.
      2. The gaps `clicks - R * views` are {{ round(gaps, 1) }}, with an SD of {{ sd(gaps):.3f }}.
      3. The mean of the views is {{ mean(views) }}. Dividing the SD by that and by $\sqrt{8}$ gives an
         SE of {{ result.se:.3f }}.

      ## The usual mistake

      The formula for a proportion, with the number of views as $n$, treats every view as a new user.
      Here it gives {{ sqrt(result.ratio * (1 - result.ratio) / sum(views)):.3f }}. When users differ in
      their habits, that SE is too small, and tests of identical arms come out significant far too often.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      views = np.array([{{ views }}])
      clicks = np.array([{{ clicks }}])
      ratio = clicks.sum() / views.sum()
      print(ratio)  # {{ result.ratio:.4f }}
      print(stats.sem(clicks - ratio * views) / views.mean())  # {{ result.se:.3f }}
      ```

  - id: clusters
    title: Clusters and switchbacks
    needs: [ab-tests/randomising, tests/two-means]
    let:
      size: 10 * integers(2, 7) + 1
      icc: integers(3, 11) / 100
      result: design_effect(size, icc, 100 * size)
    text: |
      When one user's treatment affects another's outcome, splitting by user biases the comparison. A
      **clustered** design randomises whole groups, such as teams or cities, so that the effects stay
      inside an arm. A **switchback** gives a whole market one arm at a time, and randomises the periods.
      It suits a shared resource, such as a city's drivers, if the effect fades quickly. An effect that
      lingers into the next period is **carryover**. Use longer periods, or drop the start of each.

      Both designs cost precision, because members of a cluster are alike. The **intraclass correlation**
      (ICC) is the share of the outcome's variance that lies between clusters. With $m$ members in each,
      the variance of the estimate is multiplied by the **design effect**:

      $$1 + (m - 1) \times \text{ICC}$$

      The SE grows by its square root. The number of users divided by it is the **effective sample
      size**. However large a cluster grows, it is worth at most 1/ICC independent users.

      ## Worked example

      A test randomises 100 teams of {{ size }}, and the ICC is {{ icc }}.

      1. The design effect is $1 + {{ size - 1 }} \times {{ icc }} = {{ result.design_effect:.2f }}$.
      2. The {{ 100 * size:,d }} users are worth {{ result.effective_n:.0f }} independent ones.
      3. The SE is $\sqrt{{{ result.design_effect:.2f }}} = {{ result.se_factor:.2f }}$ times what a split
         by user gives.

      ## The usual mistake

      Clusters are randomised, and then the users are analysed as if each had been. A small ICC does not
      excuse that: 0.01 with 1,000 users a cluster is a design effect of 11. The simple cure is to take
      one mean for each cluster or period, and run a t test on those means.

      ## In Python

      ```python
      import numpy as np

      # Simulate the mean of a team whose members share part of their luck.
      rng = np.random.default_rng(0)
      size, icc = {{ size }}, {{ icc }}
      shared = rng.normal(0, np.sqrt(icc), (20_000, 1))
      own = rng.normal(0, np.sqrt(1 - icc), (20_000, size))
      means = (shared + own).mean(axis=1)

      print(1 + (size - 1) * icc)  # {{ result.design_effect:.2f }}
      print(means.var() * size)  # about {{ result.design_effect:.2f }} ± 0.3
      ```

  - id: stopping
    title: Stopping early, and the winner's curse
    needs: [ab-tests/sequential, tests/power, distributions/normal]
    let:
      gap: integers(30, 39) / 10
      ratio: sqrt(1 / 5) * exp(0.4 * gap^2)
      curse: winners_curse(effect=1, se=1)
    text: |
      The SPRT needs one value for the effect. The **mixture SPRT** for two arms needs only a scale: it
      averages the likelihood ratio over true differences that are normal about 0 with an SD of $\tau$,
      chosen in advance. If the difference so far is $z$ standard errors, and $k = \tau^2/\text{SE}^2$,
      the ratio is

      $$\Lambda = \frac{1}{\sqrt{1 + k}} \exp\left(\frac{z^2}{2} \cdot \frac{k}{1 + k}\right)$$

      Look as often as you like, and stop when $\Lambda$ reaches $1/\alpha$. With enough data for the
      normal approximation, the false-positive rate stays at or below $\alpha$. The price is a higher
      bar than 1.96.

      Any bar favours lucky estimates. So the results that clear it overstate their effects on average,
      which is the **winner's curse**. It is mild when power is high, since nearly every run passes. It
      is severe when power is low, when a test stops very early, or when the best of many similar arms
      is picked.

      ## Worked example

      A test has $\tau = 2$ points and $\alpha = 0.05$. B now leads by {{ gap }} points, with an SE of 1.

      1. Here $z = {{ gap }}$ and $k = 4$, so $k/(1 + k) = 0.8$.
      2. `exp({{ gap }}^2 / 2 * 0.8) / sqrt(5)` gives $\Lambda = {{ ratio:.1f }}$.
      3. That is {{ "past 20, so stop" if ratio >= 20 else "short of 20, so carry on" }}.

      Now take a test with one look, an SE of 1 and a true lift of 1. A win needs an estimate of at least
      1.96. Only {{ curse.win_chance:.0% }} of runs win, and their estimates average {{ curse.mean_win:.2f }}.

      ## The usual mistake

      The measured lifts of the year's winners are added up, and promised as the year's gain. A valid
      test controls false alarms, and does not make the winners' estimates unbiased. Measure the gain
      on fresh data, such as a **holdout**: a random group of users who are kept on the old version.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      gap, se, tau = {{ gap }}, 1, 2
      mixture = stats.norm.pdf(gap, scale=np.hypot(se, tau))
      print(mixture / stats.norm.pdf(gap, scale=se))  # {{ ratio:.1f }}

      estimates = np.random.default_rng(0).normal(1, 1, 100_000)
      print(estimates[estimates > 1.96].mean())  # about {{ curse.mean_win:.2f }} ± 0.02
      ```

  - id: bayesian
    title: The chance that B beats A
    needs: [estimators/likelihood, tests/p-values, probability/bayes-rule]
    let:
      a: integers(36, 43)
      b: integers(46, 57)
      old: beta_binomial(a, 400)
      new: beta_binomial(b, 400)
      result: chance_to_beat(a, 400, b, 400)
      rates: linspace(0.04, 0.2, 81)
    text: |
      A **Bayesian** reading describes an unknown rate by a probability distribution. The **prior** is
      that distribution before the data, and the **posterior** is what it becomes after them.

      The usual prior for a rate is a **beta distribution**, Beta($a$, $b$), whose mean is $a/(a + b)$.
      It acts like $a$ earlier successes and $b$ earlier failures. Beta(1, 1) is flat from 0 to 1. To
      get the posterior, add the successes to $a$ and the failures to $b$. Its mean lies between the
      prior's mean and the observed rate.

      To compare arms, draw a rate from each posterior many times, and count how often B's is higher.

      ## Worked example

      Of 400 users an arm, {{ a }} convert in A and {{ b }} in B. Both priors are flat.

      1. The posteriors are Beta({{ old.a }}, {{ old.b }}) and Beta({{ new.a }}, {{ new.b }}).
      2. Their means are {{ old.mean:.3f }} and {{ new.mean:.3f }}.
      3. In the scratchpad, `mean(beta({{ new.a }}, {{ new.b }}, 10000) > beta({{ old.a }}, {{ old.b }}, 10000))`
         gives about {{ result.chance:.2f }}. That is the chance that B's true rate is the higher.

      {{ line(rates, beta_pdf(rates, old.a, old.b), label="A", x_label="true rate", y_label="density") + line(rates, beta_pdf(rates, new.a, new.b), label="B") }}

      ## The usual mistake

      A 95% chance to beat A is taken for a large gain, or for a 5% false-positive rate at any number of
      looks. It says nothing of the gain's size, and it is only as good as the prior. With flat priors
      and plenty of data, it is close to 1 minus the one-sided p-value. So stopping as soon as it
      passes 95% picks a winner between identical arms just as often as peeking at that p-value does.

      ## In Python

      ```python
      from scipy import stats

      old = stats.beta(1 + {{ a }}, 1 + 400 - {{ a }})
      new = stats.beta(1 + {{ b }}, 1 + 400 - {{ b }})
      print(new.mean())  # {{ new.mean:.3f }}

      draws_a = old.rvs(100_000, random_state=0)
      draws_b = new.rvs(100_000, random_state=1)
      print((draws_b > draws_a).mean())  # about {{ result.chance:.2f }} ± 0.01
      ```

questions:
  - id: judge-the-assignment
    type: choice
    tags: [experiments, randomisation]
    lesson: assignment
    prompt: 'A test is meant to split users at random, and to keep each in one arm. {{ scheme }} What is the result?'
    choices:
      - {text: Each user keeps one arm and the arms are alike, correct: result == "sound", why: 'A good hash of a lasting id, with the experiment''s own salt, gives both.'}
      - {text: One user can land in both of the arms, correct: result == "unstable", why: This happens when the hash or its input changes between visits.}
      - {text: Each user keeps one arm but the arms differ from the start, correct: result == "biased", why: This happens when the split follows something that already set the users apart.}
    cases:
      - let: {result: '"unstable"', scheme: '"It takes the SHA-256 of the session id and a new salt."'}
        solution: Each session has a new id, so a returning user is assigned afresh.
      - let: {result: '"sound"', scheme: '"It takes the SHA-256 of the account id and a new salt. Account ids were issued in order of signing up."'}
        solution: The hash scrambles the order, so old and new accounts are spread over both arms.
      - let: {result: '"biased"', scheme: '"It takes the SHA-256 of the account id, with the salt and buckets of a recent test that left its treated users with lasting habits."'}
        solution: The same users are treated again, and they bring the last test's effect with them.
      - let: {result: '"unstable"', scheme: '"Each of 40 servers applies the built-in hash of Python, with its default settings, to the text of the account name."'}
        solution: Python seeds that hash anew in each process, so the arm depends on which server answers.
      - let: {result: '"sound"', scheme: '"It takes the SHA-256 of the account id and a new salt. Another test, with its own salt, is running on the same users."'}
        solution: The two splits are unrelated, so the other test's arms are spread evenly over this one's.
      - let: {result: '"biased"', scheme: '"Account ids were issued in order of signing up, and the lower half of them get the treatment."'}
        solution: The treated users are the oldest accounts, and they differ from the newest in many ways.

  - id: saving-from-strata
    type: numeric
    tags: [experiments, stratification]
    lesson: assignment
    let:
      share: pick([0.2, 0.25, 0.4, 0.5])
      low: integers(20, 41)
      high: low + integers(12, 31)
      within: integers(10, 21)
      overall: share * high + (1 - share) * low
      between: share * (high - overall)^2 + (1 - share) * (low - overall)^2
    prompt: |
      Business users are {{ share:.0% }} of all users, and spend {{ high }} on average. The others spend
      {{ low }}. Within each group the SD is {{ within }}. By what percentage does stratifying on these
      groups cut the variance of a test's estimate, if the treatment adds the same amount for everyone?
    answer: 100 * between / (between + within^2)
    unit: '%'
    decimals: 1
    mistakes:
      - {name: share left for share cut, answer: 100 * within^2 / (between + within^2), why: That is the share of the variance that remains.}
      - {name: SE for variance, answer: 100 * (1 - within / sqrt(between + within^2)), why: That is the cut in the standard error.}
    hints:
      - The variance between strata is the weighted mean of their squared distances from the overall mean.
      - Stratifying removes that part from the total, which is between plus within.
    solution: |
      The overall mean is {{ overall }}. The variance between strata is
      ${{ share }} \times {{ high - overall }}^2 + {{ 1 - share }} \times {{ overall - low }}^2 = {{ between:.2f }}$,
      and within them it is {{ within^2 }}. The cut is {{ between:.2f }} of {{ between + within^2:.2f }}, or
      {{ between / (between + within^2):.1% }}.

  - id: choose-the-strata
    type: open
    tags: [experiments, stratification]
    lesson: assignment
    cases:
      - prompt: |
          To cut the noise in a test of revenue, a colleague wants to stratify the analysis by how many
          visits each user made during the test. Is that a good choice? Explain.
        answer: |
          No. The treatment may change how often people visit, so the strata no longer hold like users in
          both arms, and the estimate can be biased. Use visits or spending from before the test.
        points:
          - The treatment can change visits, so those strata can bias the estimate
          - Strata must come from what was known before assignment
      - prompt: |
          To cut the noise in a test of revenue, a colleague wants to stratify by last quarter's spending,
          which varies hugely and tends to persist. Is that a good choice? Explain.
        answer: |
          Yes. It was fixed before the test, so the treatment cannot affect it. It also predicts revenue,
          so much of the variance lies between the strata, and that part drops out of the estimate.
        points:
          - It was fixed before assignment, so it adds no bias
          - It predicts the outcome, so it removes variance
      - prompt: |
          To cut the noise in a test of revenue, a colleague wants to stratify by the day of the month on
          which each user was born. Is that a good choice? Explain.
        answer: |
          It does no harm and no good. The birthday came before the test, so it adds no bias. But every
          stratum has about the same mean revenue, so there is no variance between strata to remove.
        points:
          - It adds no bias
          - It does not predict the outcome, so it saves nothing

  - id: points-or-percent
    type: numeric
    tags: [experiments, lift]
    lesson: relative-lift
    let:
      base: integers(30, 160) / 10
    decimals: 2
    hints:
      - A relative lift is the change divided by the control's rate.
    cases:
      - let: {points: 'integers(4, 20) / 10'}
        prompt: The control converts {{ base }}% of users, and the treatment {{ base + points }}%. What is the relative lift?
        answer: 100 * points / base
        unit: '%'
        decimals: 1
        mistakes:
          - {name: absolute for relative, answer: points, why: That is the lift in percentage points. Divide it by the control's rate.}
          - {name: wrong base, answer: 100 * points / (base + points), why: Divide by the control's rate.}
        solution: The lift is {{ points }} points, and ${{ points }}/{{ base }}$ is {{ points / base:.1% }}.
      - let: {lift: 'integers(4, 26)'}
        prompt: The control converts {{ base }}% of users, and the relative lift is {{ lift }}%. What is the absolute lift?
        answer: base * lift / 100
        unit: percentage points
        mistakes:
          - {name: new rate for lift, answer: base * (1 + lift / 100), why: That is the treatment's rate. Subtract the control's.}
        solution: The lift is ${{ lift / 100 }} \times {{ base }} = {{ base * lift / 100:.2f }}$ points.

  - id: interval-for-a-lift
    type: parts
    tags: [experiments, lift, intervals]
    lesson: relative-lift
    let:
      n: 1000 * integers(4, 10)
      a: integers(400, 700)
      b: round(a * uniform(1.25, 1.6))
      result: relative_lift(a, n, b, n)
    data: [a, b, n]
    prompt: |
      With {{ n:,d }} users an arm, {{ a }} convert in A and {{ b:,d }} in B. Give both answers as
      proportions, so that a lift of 20% is 0.2.
    parts:
      - {id: se, type: numeric, prompt: 'By the delta method, what is the SE of B''s relative lift?', answer: result.se}
      - id: interval
        type: numeric
        prompt: What is a 95% interval for the relative lift?
        answer: result.ci
        follow: b / a - 1 + [-1.96, 1.96] * se
    hints:
      - Each rate's squared relative error is $(1 - p)/x$. Add the two, take the root, and multiply by the ratio.
    solution: |
      The ratio is ${{ b }}/{{ a }} = {{ b / a:.4f }}$. The SE is
      `b / a * sqrt((1 - a / n) / a + (1 - b / n) / b)`, or {{ result.se:.4f }}. The lift of
      {{ result.lift:.4f }} ± 1.96 SE runs from {{ result.ci[0]:.3f }} to {{ result.ci[1]:.3f }}.

  - id: sharper-lift
    type: choice
    tags: [experiments, lift]
    lesson: relative-lift
    let:
      successes: sample([200, 400, 800, 1600], 3)
      rates: shuffle([0.005, 0.02, 0.08])
      users: round(successes / rates)
      errors: sqrt(2 * (1 - rates) / successes)
    prompt: |
      In each of three tests, the two arms are of equal size and convert at about the same rate. Which
      has the narrowest interval for its relative lift?

      {{ table(["Search", "Banner", "Email"], users, 100 * rates, headers=["Test", "Users an arm", "Rate (%)"]) }}
    shuffle: false
    choices:
      - {text: Search, correct: argmin(errors) == 0, why: 'It has {{ successes[0] }} conversions an arm, for an SE of {{ errors[0]:.1% }}.'}
      - {text: Banner, correct: argmin(errors) == 1, why: 'It has {{ successes[1] }} conversions an arm, for an SE of {{ errors[1]:.1% }}.'}
      - {text: Email, correct: argmin(errors) == 2, why: 'It has {{ successes[2] }} conversions an arm, for an SE of {{ errors[2]:.1% }}.'}
    hints:
      - A rate's squared relative error is $(1 - p)/x$, where $x$ counts the conversions.
    solution: |
      The conversions an arm are {{ successes }}. At rates this low, the SE of the relative lift is near
      $\sqrt{2/x}$, so the test with the most conversions is the sharpest.

  - id: delta-method-from-summaries
    type: numeric
    tags: [experiments, delta-method]
    lesson: ratio-metrics
    let:
      n: 100 * integers(4, 26)
      orders: integers(20, 41) / 10
      orders_sd: round(orders * uniform(0.6, 0.9), 1)
      spend: 10 * integers(8, 17)
      spend_sd: round(spend * uniform(0.9, 1.3))
      r: integers(55, 81) / 100
      result: ratio_from_summary(spend, spend_sd, orders, orders_sd, n, r)
      spread: spend_sd^2 - 2 * result.ratio * r * orders_sd * spend_sd + result.ratio^2 * orders_sd^2
    prompt: |
      One arm has {{ n:,d }} users. Across them, spend and orders have a correlation of {{ r }}.

      {{ table(["Spend", "Orders"], [spend, orders], [spend_sd, orders_sd], headers=["Per user", "Mean", "SD"]) }}

      By the delta method, what is the SE of total spend divided by total orders?
    answer: result.se
    hints:
      - With $R$ for the ratio, the variance of $Y - RX$ is $s_Y^2 - 2 R\,r\,s_X s_Y + R^2 s_X^2$.
      - Divide its root by $\bar X \sqrt{n}$.
    solution: |
      1. $R = {{ spend }}/{{ orders }} = {{ result.ratio:.3f }}$.
      2. The variance of spend less $R$ times orders is
         ${{ spend_sd }}^2 - 2R \times {{ r }} \times {{ orders_sd }} \times {{ spend_sd }} + R^2 \times {{ orders_sd }}^2 = {{ spread:.0f }}$.
      3. Its root, divided by ${{ orders }}\sqrt{{{ n }}}$, is {{ result.se:.3g }}.

  - id: delta-method-from-rows
    type: parts
    tags: [experiments, delta-method]
    lesson: ratio-metrics
    let:
      n: integers(60, 121)
      views: 2 + round(lognormal(2.3, 0.7, n))
      clicks: binomial(views, beta(1, 3, n))
      result: ratio_metric(clicks, views)
    data: [clicks, views, n]
    prompt: |
      A test was randomised by user. `clicks` and `views` hold the totals of each of one arm's {{ n }} users.
    parts:
      - {id: ratio, type: numeric, prompt: 'What are the arm''s clicks per view, counting each view equally?', answer: result.ratio}
      - id: se
        type: numeric
        prompt: What is its SE, by the delta method?
        answer: result.se
        decimals: 3
    hints:
      - Find each user's gap, `clicks - R * views`. Divide its SD by `mean(views) * sqrt(n)`.
    solution: |
      `R = sum(clicks) / sum(views)` is {{ result.ratio:.4f }}, and
      `sd(clicks - R * views) / (mean(views) * sqrt(n))` is {{ result.se:.4f }}. Treating the views as
      independent gives {{ sqrt(result.ratio * (1 - result.ratio) / sum(views)):.4f }}, which is too small.

  - id: which-error-for-the-metric
    type: choice
    tags: [experiments, delta-method]
    lesson: ratio-metrics
    prompt: 'A test is randomised by user, and users differ greatly in how active they are. The metric is {{ metric }}. Which SE fits it?'
    choices:
      - {text: 'The plain SE of a mean, from one value for each user', correct: kind == "mean", why: 'This fits a metric that is an average over users, whatever each user''s value is.'}
      - {text: 'The delta method, from two totals for each user', correct: kind == "ratio", why: This fits one total divided by another total that varies from user to user.}
      - {text: 'The plain SE of a mean, from one value for each event', why: 'One user''s events are not independent, and events were not what was randomised.'}
    cases:
      - let: {kind: '"ratio"', metric: '"total revenue over total orders"'}
        solution: The number of orders is random too, and each user supplies a cluster of them.
      - let: {kind: '"mean"', metric: '"total revenue over the number of users assigned"'}
        solution: The denominator counts the units that were randomised, so this is a mean of users' revenue.
      - let: {kind: '"ratio"', metric: '"the share of all sessions that end in a crash"'}
        solution: It looks like a proportion, but it is crashes over sessions, and both are totals over users.
      - let: {kind: '"mean"', metric: '"the share of users who crash at least once"'}
        solution: Each user gives one 0 or 1, and those are independent.
      - let: {kind: '"ratio"', metric: '"the mean load time over all page views"'}
        solution: This is total load time over total views, so heavy users count for more.
      - let: {kind: '"mean"', metric: '"the mean load time of each user, averaged over all users"'}
        solution: Each user is first reduced to one number, and the metric is the mean of those.

  - id: design-effect
    type: parts
    tags: [experiments, clusters]
    lesson: clusters
    let:
      firms: 10 * integers(4, 13)
      size: 5 * integers(3, 13)
      icc: integers(4, 21) / 100
      result: design_effect(size, icc, firms * size)
    prompt: |
      A test randomises {{ firms }} firms, each with {{ size }} users. The outcome's intraclass correlation
      is {{ icc }}.
    parts:
      - {id: effect, type: numeric, prompt: 'What is the design effect?', answer: result.design_effect}
      - id: worth
        type: numeric
        prompt: How many independent users is the whole test worth?
        answer: result.effective_n
        follow: firms * size / effect
      - id: factor
        type: numeric
        prompt: By what factor is the true SE larger than one that ignores the firms?
        answer: result.se_factor
        follow: sqrt(effect)
    hints:
      - The design effect is $1 + (m - 1) \times \text{ICC}$, and it multiplies the variance.
    solution: |
      The design effect is $1 + {{ size - 1 }} \times {{ icc }} = {{ result.design_effect:.2f }}$. Dividing
      the {{ firms * size:,d }} users by it gives {{ result.effective_n:.0f }}. The SE grows by its square
      root, {{ result.se_factor:.2f }}.

  - id: switchback-error
    type: numeric
    tags: [experiments, clusters]
    lesson: clusters
    let:
      k: integers(6, 10)
      rides: 100 * integers(4, 10)
      old: round(normal(8, 0.9, k), 1)
      new: round(normal(7.4, 0.9, k), 1)
      test: welch_t(old, new)
    data: [old, new]
    prompt: |
      A switchback gave a random {{ k }} of {{ 2 * k }} days to a new dispatch rule. Each day had {{ rides }}
      rides, and the days can be taken as independent. These are the daily mean waits in minutes, in no
      particular order.

      {{ table(old=old, new=new) }}

      What is the SE of the difference in mean wait?
    answer: test.se
    mistakes:
      - {name: rides for days, answer: test.se / sqrt(rides), why: 'The SDs are of daily means, so divide by the number of days and not of rides.'}
    hints:
      - Days were randomised, so treat each day's mean as one observation.
    solution: |
      The daily means have variances of {{ var(old):.4f }} and {{ var(new):.4f }}. So the SE is
      `sqrt(var(old) / {{ k }} + var(new) / {{ k }})`, or {{ test.se:.3g }}. The rides do not appear, since
      their noise is already in the daily means.

  - id: pick-the-design
    type: choice
    tags: [experiments, clusters]
    lesson: clusters
    prompt: '{{ plan }} Which design gives the most precise estimate that is free of serious bias?'
    choices:
      - {text: Randomise individual users, correct: design == "users", why: This is the most precise design when one user's arm does not affect another.}
      - {text: Randomise groups of users, correct: design == "groups", why: This fits when effects spread within many separate groups.}
      - {text: Randomise periods of time, correct: design == "periods", why: This fits when everyone shares one resource and the effect fades quickly.}
    cases:
      - let: {design: '"periods"', plan: '"You test a rule for matching couriers to orders in your only city. All orders compete for the same couriers, and a backlog clears within an hour."'}
      - let: {design: '"groups"', plan: '"You test a shared task board that takes weeks to become a habit. Your users work closely together in 3,000 separate firms."'}
      - let: {design: '"users"', plan: '"You test a larger font in a reading app. Readers do not interact, though those in one country tend to be alike."'}
      - let: {design: '"periods"', plan: '"You test a way to set job priorities on one computing cluster. Every job waits in the same queue, which empties each night."'}
      - let: {design: '"groups"', plan: '"You test a term-long maths course in 400 schools. Pupils in a school share their materials, and keep what they learn."'}
      - let: {design: '"users"', plan: '"You test the wording of a private password reminder. It uses nothing scarce, and your users are spread over 12 cities."'}

  - id: mend-the-design
    type: open
    tags: [experiments, clusters]
    lesson: clusters
    cases:
      - prompt: |
          A test randomises 10 shops, with 5,000 receipts from each and an ICC of 0.05. The interval is too
          wide, so a colleague proposes collecting 10,000 receipts from each shop. Will that help? What will?
        answer: |
          Hardly at all. A shop is worth at most 1/0.05 = 20 independent receipts, and 5,000 already give
          19.9. The noise that remains is between shops, so the test needs more shops.
        points:
          - More receipts do not reduce the variation between shops
          - Add more shops
      - prompt: |
          A switchback changes the pricing rule at random every 10 minutes. Drivers take about half an hour
          to move in response to prices. What goes wrong, and what would you change?
        answer: |
          Each period inherits drivers who were placed by earlier periods' rules. That carryover mixes the
          arms and biases the estimate, typically towards 0. Use periods of a few hours, and drop the first
          half hour of each. There will be fewer periods, so the test must run for longer.
        points:
          - The effect carries over into later periods, which biases the comparison
          - Use longer periods, or drop the start of each

  - id: mixture-test
    type: parts
    tags: [experiments, sequential]
    lesson: stopping
    let:
      se: pick([0.2, 0.4, 0.5])
      tau: se * pick([2, 3, 4])
      gap: round(se * uniform(2.4, 3.7), 2)
      k: (tau / se)^2
      z: gap / se
      evidence: exp(z^2 / 2 * k / (1 + k)) / sqrt(1 + k)
    require:
      - abs(evidence - 20) > 2 and evidence < 99
    prompt: |
      A mixture SPRT was planned with $\alpha = 0.05$ and a $\tau$ of {{ tau }} points. It has not stopped
      yet. Today B leads by {{ gap }} points, with an SE of {{ se }}. With $k = \tau^2/\text{SE}^2$, the
      likelihood ratio is

      $$\Lambda = \frac{1}{\sqrt{1 + k}} \exp\left(\frac{z^2}{2} \cdot \frac{k}{1 + k}\right)$$
    parts:
      - id: ratio
        type: numeric
        prompt: What is $\Lambda$ today?
        answer: evidence
        decimals: 1
        mistakes:
          - {name: no leading factor, answer: evidence * sqrt(1 + k), why: 'That leaves out the division by $\sqrt{1 + k}$.'}
      - id: decision
        type: choice
        prompt: What does the rule say?
        shuffle: false
        choices:
          - {text: Stop and declare a difference, correct: evidence >= 20, follow: ratio >= 20, why: 'This is the rule once the ratio reaches $1/\alpha = 20$.'}
          - {text: Carry on collecting data, correct: evidence < 20, follow: ratio < 20, why: 'This is the rule while the ratio is under $1/\alpha = 20$, even if z is past 1.96.'}
    hints:
      - z is the lead over its SE. Compare the ratio with $1/\alpha$.
    solution: |
      Here $z = {{ gap }}/{{ se }} = {{ z }}$ and $k = {{ k }}$. So
      `exp({{ z }}^2 / 2 * {{ k }} / {{ k + 1 }}) / sqrt({{ k + 1 }})` gives {{ evidence:.1f }}, which is
      {{ "past" if evidence >= 20 else "short of" }} 20.

  - id: smallest-win
    type: parts
    tags: [experiments, winners-curse]
    lesson: stopping
    let:
      se: integers(50, 160) / 100
      effect: round(se * uniform(0.6, 1.5), 2)
      curse: winners_curse(effect, se)
    prompt: |
      A change truly adds {{ effect }} points. Its test has one look, and the estimate is normal with an SE
      of {{ se }}. It wins if the estimate is more than 1.96 SEs above 0.
    parts:
      - id: factor
        type: numeric
        prompt: A winning estimate is at least how many times the true lift?
        answer: 1.96 * se / effect
        decimals: 2
        mistakes:
          - {name: bar for factor, answer: 1.96 * se, why: That is the smallest winning estimate. Divide it by the true lift.}
      - id: chance
        type: numeric
        prompt: What is the probability of a win?
        answer: curse.win_chance
        decimals: 2
    hints:
      - Find the smallest estimate that wins. Estimates are centred on the true lift.
    solution: |
      A win needs $1.96 \times {{ se }} = {{ 1.96 * se:.4f }}$ points, which is {{ 1.96 * se / effect:.2f }} times
      the truth. Its probability is `1 - normal_cdf(1.96 - {{ effect }} / {{ se }})`, or
      {{ curse.win_chance:.2f }}. So every win overstates this lift, on average by a factor of
      {{ curse.exaggeration:.1f }}.

  - id: cursed-or-not
    type: choice
    tags: [experiments, winners-curse]
    lesson: stopping
    prompt: '{{ report }} On average, how does such a figure compare with the true lift?'
    choices:
      - {text: It is well above the true lift, correct: bias == 1, why: This happens when a noisy figure is reported because it came out high.}
      - {text: It is close to the true lift, correct: bias == 0, why: This holds when the figure's own luck had little or no part in its being reported.}
      - {text: It is well below the true lift, correct: bias == -1, why: This happens when a noisy figure is reported because it came out low.}
    cases:
      - let: {bias: 1, report: '"A test with 15% power for the true lift comes out as a significant win, and you report its estimate."'}
        solution: Only estimates far above the truth can win such a test.
      - let: {bias: 0, report: '"You pick the best of 20 headlines, test it again on fresh users, and report the second estimate, whatever it is."'}
        solution: The luck that won the first round does not carry into the second.
      - let: {bias: -1, report: '"Twenty similar headlines each get a small test. You report the estimate of the one that did worst."'}
        solution: The curse works both ways. The last place goes to bad luck as well as to a bad headline.
      - let: {bias: 1, report: '"A valid sequential test, sized to need about six weeks for the true lift, stops with a win on day three. You report its estimate."'}
        solution: To cross the line so early, the estimate had to be far above the truth.
      - let: {bias: 0, report: '"A test with 99% power for the true lift comes out as a significant win, and you report its estimate."'}
        solution: Nearly every run wins, so winning selects almost nothing.
      - let: {bias: -1, report: '"Only tests that failed to reach significance go into a review of lost bets. One had 60% power for its true lift, and you report its estimate."'}
        solution: With power above a half, the true lift is past the bar. So every estimate that fails is below the truth.

  - id: update-a-beta
    type: parts
    tags: [experiments, bayes]
    lesson: bayesian
    let:
      prior: '[integers(3, 11), 10 * integers(4, 10)]'
      n: 10 * integers(4, 13)
      x: round(n * uniform(0.18, 0.35))
      result: beta_binomial(x, n, prior)
    prompt: |
      Your prior for a page's conversion rate is Beta({{ prior[0] }}, {{ prior[1] }}). Then {{ x }} of
      {{ n }} visitors convert. The posterior is Beta($a$, $b$).
    parts:
      - {id: first, type: numeric, prompt: 'What is $a$?', answer: result.a}
      - {id: second, type: numeric, prompt: 'What is $b$?', answer: result.b}
      - {id: centre, type: numeric, prompt: 'What is the posterior mean?', answer: result.mean, follow: first / (first + second)}
    hints:
      - Add the successes to the first number, and the failures to the second.
    solution: |
      $a = {{ prior[0] }} + {{ x }} = {{ result.a }}$ and $b = {{ prior[1] }} + {{ n - x }} = {{ result.b }}$.
      The mean is ${{ result.a }}/{{ result.a + result.b }} = {{ result.mean:.3f }}$, between the prior's
      {{ prior[0] / sum(prior):.3f }} and the observed {{ x / n:.3f }}.

  - id: chance-to-beat
    type: numeric
    tags: [experiments, bayes]
    lesson: bayesian
    let:
      n: 100 * integers(3, 10)
      a: round(n * uniform(0.08, 0.2))
      b: a + pick([-1, 1, 1]) * integers(4, 16)
      result: chance_to_beat(a, n, b, n)
    require:
      - 0.05 < result.chance < 0.95
    data: [a, b, n]
    prompt: |
      With {{ n }} users an arm, {{ a }} convert in A and {{ b }} in B. Each rate has its own Beta(1, 1)
      prior. What is the posterior probability that B's true rate is higher? If you simulate, use at least
      2,000 draws.
    answer: result.chance
    hints:
      - Each posterior is Beta(1 + successes, 1 + failures). `beta(3, 5, 10000)` draws from Beta(3, 5).
    solution: |
      The posteriors are Beta({{ a + 1 }}, {{ n - a + 1 }}) for A and Beta({{ b + 1 }}, {{ n - b + 1 }}) for B.
      `mean(beta({{ b + 1 }}, {{ n - b + 1 }}, 10000) > beta({{ a + 1 }}, {{ n - a + 1 }}, 10000))` gives
      about {{ result.chance:.2f }}.

  - id: read-the-posterior
    type: open
    tags: [experiments, bayes]
    lesson: bayesian
    cases:
      - prompt: |
          After two million users, a dashboard gives B a 99% chance to beat A. B is costly to run, and a
          manager says that so high a chance must mean a large gain. Is that right? What would you look at?
        answer: |
          No. The 99% is the chance that the gain is above 0, and with so many users a tiny gain can reach
          it. Look at the posterior of the difference, and at the chance that it covers the cost.
        points:
          - The chance is about the sign of the gain, not its size
          - Compare the posterior of the difference with the cost
      - prompt: |
          A team uses flat priors, looks every day, and ships as soon as B's chance to beat A passes 95%.
          They say that a change which does nothing will be shipped only 5% of the time. Is that right? Why?
        answer: |
          No. With flat priors, that rule is nearly the same as stopping at a one-sided p-value under 0.05.
          Every look is another chance for noise to cross the line, so far more than 5% of useless changes
          are shipped. To control that rate, use a fixed horizon or a sequential test.
        points:
          - Repeated looks push the rate well above 5%
          - A posterior threshold does not itself control false positives
      - prompt: |
          Past pages have converted at close to 5%, so a team uses a Beta(10, 190) prior. A new page converts
          3 of its first 10 visitors, and they estimate its rate at about 6%, not 30%. Is that right? Why?
        answer: |
          Yes, if the new page is like the past ones. The posterior is Beta(13, 197), whose mean is 6.2%.
          The prior counts for 200 visitors and the data for 10, so the data move it only a little.
        points:
          - The posterior mean is 13/210, about 6%
          - The prior outweighs so small a sample
