bank: observational
title: Causes without an experiment

lessons:
  - id: adjustment
    title: Regression adjustment
    needs: [causes/assumptions, regression/coefficient-errors]
    let:
      trained: repeat([0, 1], 6)
      years: concat(integers(1, 7, 6), integers(4, 11, 6))
      sales: round(20 + 3 * trained + 2 * years + normal(0, 1, 12))
      fit: linear_model("sales ~ trained + years", frame(sales=sales, trained=trained, years=years))
      crude: mean(sales[6:]) - mean(sales[:6])
      imbalance: mean(years[6:]) - mean(years[:6])
    text: |
      In an **observational** study, nobody randomised the treatment, so the **crude** gap between the
      treated and the rest mixes its effect with confounding. **Regression adjustment** fits the outcome
      on a 0/1 column for the treatment together with the confounders. The treatment's coefficient then
      compares cases that are equal on those. With one confounder, least squares gives exactly

      $$\text{crude gap} = \text{adjusted gap} + \text{slope} \times \text{imbalance}$$

      The slope is the confounder's coefficient. The **imbalance** is its mean among the treated, less
      its mean among the rest. Their product is the bias from leaving it out: upwards if they have the
      same sign, and downwards if not.

      The adjusted gap is a causal effect if no confounder is missing, the model includes no collider and
      nothing that the treatment changes, and it has the right shape. Where the groups do not overlap,
      the estimate rests on that shape alone.

      ## Worked example

      Six of twelve sellers chose a training course. They tend to have more years of experience.

      {{ table(trained=trained, years=years, sales=sales) }}

      1. The crude gap in mean sales is {{ crude:.2f }}.
      2. Fitting sales on both columns gives {{ fit.coef[1]:.2f }} for training and {{ fit.coef[2]:.3f }}
         for each year.
      3. The trained have {{ imbalance:.3f }} more years on average. Multiplied by the slope, that
         accounts for {{ imbalance * fit.coef[2]:.2f }} of the crude gap.

      ## The usual mistake

      "We controlled for it" is taken to close the matter. A rough measure of a confounder, such as
      "junior or senior" for years, typically removes only part of its bias. And the coefficient's
      interval allows for noise, not for a confounder that is missing.

      ## In Python

      ```python
      import pandas as pd
      import statsmodels.formula.api as smf

      sellers = pd.DataFrame({
          "trained": [{{ trained }}],
          "years": [{{ years }}],
          "sales": [{{ sales }}],
      })
      crude = smf.ols("sales ~ trained", sellers).fit()
      adjusted = smf.ols("sales ~ trained + years", sellers).fit()
      print(crude.params["trained"])  # {{ crude:.2f }}
      print(adjusted.params["trained"])  # {{ fit.coef[1]:.2f }}
      ```

  - id: propensity
    title: Propensity scores and weighting
    needs: [causes/assumptions, logistic/coefficients, probability/conditional, describing/centre]
    let:
      without: '[integers(10, 16), integers(30, 41)]'
      with_it: without + [integers(2, 5), integers(6, 10)]
      counts: '[20, 80, 80, 20]'
      spend: concat(with_it, without)
      result: weighted_effect(repeat(spend, counts), repeat([1, 1, 0, 0], counts), repeat([0.2, 0.8, 0.2, 0.8], counts))
    text: |
      A case's **propensity score**, $e$, is its probability of being treated, given its recorded traits.
      It is often estimated by a logistic regression of the treatment on the confounders.

      **Inverse propensity weighting** makes each group stand for everyone. A treated case gets the weight
      $1/e$, and an untreated one $1/(1 - e)$, so a case that is rare in its group counts for more. The
      gap between the two weighted means estimates the **average treatment effect** (ATE). For the
      average effect **on the treated** (ATT), give the treated a weight of 1 and the rest $e/(1 - e)$.

      A score near 0 or 1 can give a huge weight, and then a few cases decide the answer. A group's
      **effective sample size**, $(\sum w)^2/\sum w^2$, shows roughly what its weighted mean is worth.

      ## Worked example

      Of 100 light users, 20 joined a loyalty scheme. Of 100 heavy users, 80 did.

      {{ table(["Light, joined", "Heavy, joined", "Light, did not", "Heavy, did not"], counts, spend, [5, 1.25, 1.25, 5], headers=["Group", "Users", "Mean spend", "Weight"]) }}

      1. The propensities are 0.2 and 0.8. A light member weighs $1/0.2 = 5$, and a light non-member
         $1/0.8 = 1.25$.
      2. Users times weight is now 100 in each group, so members and non-members have the same mix.
      3. The weighted means are {{ result.treated_mean:.1f }} and {{ result.control_mean:.1f }}, so the ATE
         is {{ result.effect:.1f }}. The crude gap was {{ result.crude:.1f }}.

      ## The usual mistake

      The propensity model is often judged by how well it predicts the treatment. Its job is **balance**:
      after weighting, the groups should look alike on each confounder. Near-perfect prediction is a
      warning that the groups barely overlap. And balance on recorded traits says nothing of the others.

      ## In Python

      ```python
      import numpy as np
      import statsmodels.api as sm

      counts = [{{ counts }}]
      heavy = np.repeat([0, 1, 0, 1], counts)
      joined = np.repeat([1, 1, 0, 0], counts)
      spend = np.repeat([{{ spend }}], counts)

      e = sm.Logit(joined, sm.add_constant(heavy)).fit(disp=0).predict()
      treated = np.average(spend, weights=joined / e)
      untreated = np.average(spend, weights=(1 - joined) / (1 - e))
      print(treated - untreated)  # {{ result.effect:.1f }}
      ```

  - id: lab-weighting
    title: 'Lab: a confounder, with and without weighting'
    needs: [propensity]
    seed: 1
    knobs:
      pull: {values: [0, 0.5, 1, 2, 4], default: 1, label: Pull of activity on joining}
      effect: {values: [-2, 0, 2], default: 2, label: True effect}
      error: {values: [0, 0.5, 1, 3], default: 0, label: Noise in recorded activity}
      n: {values: [1000, 4000, 16000], default: 4000, label: Users}
    let:
      activity: normal(0, 1, n)
      joined: binomial(1, logistic(pull * activity))
      spend: 30 + effect * joined + 5 * activity + normal(0, 3, n)
      recorded: activity + error * normal(0, 1, n)
      e: logistic_model("joined ~ recorded", frame(joined=joined, recorded=recorded)).fitted
      result: weighted_effect(spend, joined, e)
      before: weighted_effect(recorded, joined, e).crude
      after: weighted_effect(recorded, joined, e).effect
      band: cut(activity, [-1.5, -0.5, 0.5, 1.5])
      centres: '[-2, -1, 0, 1, 2]'
      share: summarise(joined, band).mean
      weighted_share: summarise(joined * result.weights, band).sum / summarise(result.weights, band).sum
      spread: sqrt(sum((result.weights * (spend - where(joined == 1, result.treated_mean, result.control_mean)))^2)) / n
    text: |
      In real data you never see the true effect, so you cannot tell whether an adjustment worked. Here
      you set it. Each user has a level of activity, with a mean of 0 and an SD of 1. A unit of activity
      adds 5 to their spend, and {{ pull }} to their log-odds of joining a loyalty scheme. Joining changes
      their spend by {{ effect }}.

      The analyst sees only a record of activity, {{ "which is exact" if error == 0 else "which is noisy" }},
      and fits the propensity scores to that.

      ## Worked example

      1. **Without weighting.** Of {{ n:,d }} users, {{ sum(joined):,d }} joined. Their mean spend less
         that of the rest is {{ result.crude:.2f }}, against a true effect of {{ effect }}.
      2. **Balance.** The gap in recorded activity is {{ before:.2f }} before weighting, and
         {{ after:.2f }} after it.
      3. **With weighting.** The weighted gap in spend is {{ result.effect:.2f }}.
      4. **The price.** The largest weight is {{ max(result.weights):.1f }}, and the members' effective
         sample size is {{ result.effective_n[1]:,.0f }}.

      The plot shows the share of members at each true level of activity. Where weighting works, its line
      is level, so that activity no longer predicts joining.

      {{ line(centres, share, label="unweighted", x_label="true activity", y_label="share who joined", y_limits=[0, 1]) + line(centres, weighted_share, label="weighted") }}

      Try these:

      - Set the true effect to −2. Does the crude gap even have the right sign?
      - Raise the pull to 4. What happens to the largest weight, and to the estimate?
      - With a pull of 1, set the noise to 1. Does the balance in step 2 warn you? Do more users help?

      ## The usual mistake

      Good balance is read as proof that the bias has gone. Weighting balances what was recorded. If
      that is a noisy copy of the confounder, the check passes while much of the bias remains, and more
      data only makes the wrong answer more precise.

      ## In Python

      ```python
      import numpy as np
      import statsmodels.api as sm
      from scipy.special import expit

      rng, n = np.random.default_rng(0), {{ n }}
      activity = rng.normal(size=n)
      joined = rng.binomial(1, expit({{ pull }} * activity))
      spend = 30 + {{ effect }} * joined + 5 * activity + rng.normal(0, 3, n)
      recorded = activity + rng.normal(0, {{ error }}, n)

      crude = spend[joined == 1].mean() - spend[joined == 0].mean()
      print(crude)  # about {{ result.crude:.1f }} ± {{ 66 / sqrt(n):.1f }}

      e = sm.Logit(joined, sm.add_constant(recorded)).fit(disp=0).predict()
      treated = np.average(spend, weights=joined / e)
      untreated = np.average(spend, weights=(1 - joined) / (1 - e))
      print(treated - untreated)  # about {{ result.effect:.1f }} ± {{ 4 * sqrt(2) * spread:.1f }}
      ```

  - id: differences
    title: Difference in differences
    needs: [causes/confounding, regression/least-squares]
    let:
      step: integers(2, 5)
      gain: integers(4, 9)
      months: arange(1, 6)
      south: integers(28, 34) + step * months
      north: south + integers(8, 13) + gain * [0, 0, 0, 0, 1]
      result: difference_in_differences(south[3], south[4], north[3], north[4])
    text: |
      A change is launched in one group and not in another. Comparing the groups afterwards mixes its
      effect with their old gap. Comparing before with after mixes it with whatever else time brought.
      **Difference in differences** removes both: it is the treated group's change, less the control
      group's change.

      It assumes **parallel trends**: without the treatment, both groups would have changed by the same
      amount. They need not start at the same level. The assumption fails if one was already growing
      faster, if something else hit only one of them, or if the treatment spilled into the control. It
      also depends on the scale, since equal changes in units are unequal in percent when levels differ.

      ## Worked example

      The North got free delivery after month 4, and the South did not.

      {{ line(months, north, label="North", x_label="month", y_label="orders (thousands)") + line(months, south, label="South") + rule(x=4) }}

      1. From month 4 to month 5, the North went from {{ north[3] }} to {{ north[4] }}, a rise of
         {{ result.treated_change }}.
      2. The South went from {{ south[3] }} to {{ south[4] }}, a rise of {{ result.control_change }}.
      3. With the South's rise, the North would have reached {{ result.counterfactual }}. That is its
         **counterfactual**, the outcome without treatment.
      4. The estimate is ${{ result.treated_change }} - {{ result.control_change }} = {{ result.effect }}$
         thousand orders.

      ## The usual mistake

      Lines that were parallel before the launch are treated as proof. They make the assumption more
      believable, but it is about a later period that nobody saw. Many orders do not settle it either:
      two regions are still two units, and each has its own shocks.

      ## In Python

      ```python
      import pandas as pd
      import statsmodels.formula.api as smf

      cells = pd.DataFrame({
          "treated": [0, 0, 1, 1],
          "after": [0, 1, 0, 1],
          "orders": [{{ south[3:] }}, {{ north[3:] }}],
      })
      # With many regions, keep a row for each and cluster the SE by region.
      fit = smf.ols("orders ~ treated * after", cells).fit()
      print(fit.params["treated:after"])  # {{ result.effect:.1f }}
      ```

  - id: regression-to-the-mean
    title: Regression to the mean
    needs: [causes/pearson, regression/least-squares]
    let:
      r: integers(4, 8) / 10
      picked: integers(48, 57)
      expected: 70 + r * (picked - 70)
    text: |
      A measurement is part lasting level and part luck. Cases that are picked for an extreme value tend
      to have had extreme luck, and luck does not repeat. So their next value is, on average, nearer to
      the mean. This is **regression to the mean**, and it needs no cause.

      Suppose that two rounds have the same mean and SD, a correlation of $r$, and a straight-line
      relation. Then

      $$\text{expected second} = \text{mean} + r \times (\text{first} - \text{mean})$$

      The noisier the measure, the lower $r$ is and the further the extremes fall back. The population
      does not grow more alike, because other cases have their turn at the extremes. It works backwards
      too: the best of the second round were, on average, less good in the first.

      ## Worked example

      Agents' ratings average 70 each month, and one month's have a correlation of {{ r }} with the next.
      The lowest rated, who average {{ picked }}, are coached.

      1. They were {{ 70 - picked }} below the mean.
      2. With no coaching, expect them to be ${{ r }} \times {{ 70 - picked }} = {{ 70 - expected:.1f }}$ below
         it next month, at {{ expected:.1f }}.
      3. So useless coaching shows a gain of {{ expected - picked:.1f }}. Only a gain beyond that is
         evidence for it.

      ## The usual mistake

      The worst cases are treated, they improve, and the treatment gets the credit. Comparing them with
      ordinary cases does not help, since those had no bad luck to lose. Use a control group that was
      picked by the same rule: best of all, treat a random half of the worst.

      ## In Python

      ```python
      import numpy as np

      rng, r = np.random.default_rng(0), {{ r }}
      level = rng.normal(70, 10 * np.sqrt(r), 500_000)
      first, second = rng.normal(level, 10 * np.sqrt(1 - r), (2, 500_000))

      # Nobody is coached.
      picked = np.abs(first - {{ picked }}) < 0.5
      print(second[picked].mean())  # about {{ expected:.1f }} ± 0.9
      ```

  - id: natural-experiments
    title: Instruments and discontinuities
    needs: [adjustment]
    let:
      used: '[10, 10 * integers(4, 7)]'
      renewed: 50 + [0, integers(3, 9)]
      effect: (renewed[1] - renewed[0]) / (used[1] - used[0])
    text: |
      When a confounder is unrecorded, look for a part of the treatment that was as good as random.

      An **instrument** is something, such as a random invitation, that meets three conditions. It is
      **relevant**: it changes who is treated. It is **independent** of the confounders. And it obeys
      **exclusion**: it reaches the outcome only through the treatment. Divide its effect on the outcome
      by its effect on the share treated. If it puts nobody off, that is the average effect among
      **compliers**, those who take the treatment only when invited. An instrument that barely moves the
      share is **weak**, and dividing by so little magnifies both noise and bias.

      A **regression discontinuity** uses a rule, such as "a score of 600 or more gets the offer". Cases
      just either side of the cutoff are alike, apart from the treatment. Fit a line on each side, and
      measure the jump between them at the cutoff. That is the effect for cases near the cutoff. It
      fails if people can steer themselves precisely across it, or if something else changes there too.

      ## Worked example

      A random half of customers are invited to try a dashboard.

      1. It is used by {{ used[1] }}% of the invited and {{ used[0] }}% of the rest, so
         {{ used[1] - used[0] }}% are compliers.
      2. Of the invited, {{ renewed[1] }}% renew, against {{ renewed[0] }}%. The invitation adds
         {{ renewed[1] - renewed[0] }} points.
      3. All of that comes from the compliers, so using the dashboard adds
         ${{ renewed[1] - renewed[0] }}/{{ (used[1] - used[0]) / 100 }} = {{ 100 * effect:.1f }}$ points for them.

      ## The usual mistake

      Both estimates are often quoted as the effect on everyone. One is about compliers, and the other
      about cases at the cutoff. Nor does randomising the invitation secure exclusion: if it carries a
      discount, it has a route of its own to renewal.

      ## In Python

      ```python
      import numpy as np

      # There are 100 customers who were not invited, and 100 who were.
      invited = np.repeat([0, 1], 100)
      used = np.concatenate([np.arange(100) < k for k in [{{ used }}]])
      renewed = np.concatenate([np.arange(100) < k for k in [{{ renewed }}]])

      on_outcome = np.cov(invited, renewed)[0, 1]
      on_treatment = np.cov(invited, used)[0, 1]
      print(on_outcome / on_treatment)  # {{ effect:.3f }}
      ```

questions:
  - id: adjusted-gap
    type: numeric
    tags: [confounding, adjustment]
    lesson: adjustment
    let:
      crude: integers(40, 160) / 10
      slope: integers(8, 26) / 10
      sizes: shuffle([integers(60, 80), integers(25, 50)]) / 10
      imbalance: sizes[0] - sizes[1]
    prompt: |
      Teams that adopted a build tool ship {{ crude }} more changes a month than other teams. They average
      {{ sizes[0] }} members, and the others {{ sizes[1] }}. In a linear regression of changes on adoption
      and team size, the coefficient of size is {{ slope }}. What is the coefficient of adoption?
    answer: crude - slope * imbalance
    decimals: 2
    mistakes:
      - {name: bias added, answer: crude + slope * imbalance, why: The crude gap already holds the part that is due to size. Subtract it.}
      - {name: bias for effect, answer: slope * imbalance, why: That is the part of the gap that is due to size.}
    hints:
      - How much of a gap would the difference in size make by itself?
    solution: |
      The imbalance in size is ${{ sizes[0] }} - {{ sizes[1] }} = {{ imbalance:.1f }}$, which accounts for
      ${{ slope }} \times {{ imbalance:.1f }} = {{ slope * imbalance:.2f }}$ changes. The adjusted gap is
      ${{ crude }} - {{ slope * imbalance:.2f }} = {{ crude - slope * imbalance:.2f }}$.

  - id: direction-of-bias
    type: choice
    tags: [confounding, adjustment]
    lesson: adjustment
    prompt: '{{ study }} The regression leaves that trait out, and misses nothing else. On average, where does the treatment''s coefficient lie?'
    choices:
      - {text: Above the true effect, correct: bias == 1, why: This holds when the treated were set to have higher outcomes anyway.}
      - {text: Below the true effect, correct: bias == -1, why: This holds when the treated were set to have lower outcomes anyway.}
      - {text: Around the true effect, correct: bias == 0, why: 'This holds when the trait is balanced, or has no bearing of its own on the outcome.'}
    hints:
      - The bias is the trait's slope times its imbalance. Find the sign of each.
    cases:
      - let: {bias: 1, study: '"You regress test scores on using a study app. Motivated pupils use it more, and score higher anyway."'}
        solution: The imbalance and the slope are both positive, so the bias is upwards.
      - let: {bias: -1, study: '"You regress satisfaction on calling support. Customers with faulty units call more, and are less satisfied anyway."'}
        solution: A positive imbalance times a negative slope is a downward bias.
      - let: {bias: 0, study: '"You regress spend on using dark mode. Richer users spend more, and are as likely as anyone to use it."'}
        solution: The imbalance is 0, so leaving wealth out adds only noise.
      - let: {bias: 1, study: '"You regress uptime on automatic updates. Old machines are less likely to have them, and have lower uptime anyway."'}
        solution: The treated are younger, and age lowers uptime. Two negative signs make an upward bias.
      - let: {bias: -1, study: '"You regress bugs on using a type checker. Careful teams use one more, and write fewer bugs anyway."'}
        solution: Care lowers the count of bugs, so the coefficient is too low. That makes the checker look better than it is.
      - let: {bias: 0, study: '"You regress spend on paying by wallet. Left-handed users pay that way more, but the hand has no other link to spend."'}
        solution: The trait is unbalanced, but its slope is 0.

  - id: review-an-adjustment
    type: open
    tags: [confounding, adjustment]
    lesson: adjustment
    cases:
      - prompt: |
          To find the total effect of an onboarding call on first-year spend, an analyst adjusts for company
          size and for logins in the month after the call. What do you think of that choice of variables?
        answer: |
          Size came first and may affect both the call and spend, so it belongs. Logins came after the call,
          which may work by raising them. Adjusting for them removes that part of the effect, and can add
          bias of its own. Drop them.
        points:
          - Size is a plausible confounder, and should stay
          - Later logins can be a mediator, so adjusting for them hides part of the effect
      - prompt: |
          Every customer with an account manager has over 500 seats, and every other customer has under 50.
          An analyst regresses spend on having a manager and on seats, and reports a narrow interval for the
          manager's effect. What do you think of it?
        answer: |
          The groups do not overlap, so no managed customer can be compared with a similar unmanaged one. The
          estimate comes from extending a straight line across the gap, and any curve in the effect of seats
          is credited to the manager. The interval assumes that the line is right.
        points:
          - The groups do not overlap in size
          - The estimate rests on the model's shape, which the interval takes for granted

  - id: one-weight
    type: numeric
    tags: [propensity]
    lesson: propensity
    let:
      e: pick([integers(8, 36), integers(65, 93)]) / 100
    decimals: 2
    hints:
      - For the effect on everyone, a case's weight is 1 over the chance of what actually happened to it.
    cases:
      - prompt: A treated user has a propensity score of {{ e }}. What is their inverse propensity weight, for the effect on everyone?
        answer: 1 / e
        mistakes:
          - {name: the other group's weight, answer: 1 / (1 - e), why: That is the weight of an untreated user.}
        solution: The weight is $1/{{ e }} = {{ 1 / e:.2f }}$. The user stands for that many similar users, treated or not.
      - prompt: An untreated user has a propensity score of {{ e }}. What is their inverse propensity weight, for the effect on everyone?
        answer: 1 / (1 - e)
        mistakes:
          - {name: the other group's weight, answer: 1 / e, why: That is the weight of a treated user.}
        solution: Their chance of going untreated was {{ 1 - e }}, so the weight is $1/{{ 1 - e }} = {{ 1 / (1 - e):.2f }}$.
      - prompt: An untreated user has a propensity score of {{ e }}. For the effect on the treated, each treated user has a weight of 1. What is this user's weight?
        answer: e / (1 - e)
        hints:
          - Among users with this score, how many are treated for each one who is not?
        mistakes:
          - {name: weight for everyone, answer: 1 / (1 - e), why: 'That makes the untreated stand for everyone, and not for the treated.'}
        solution: At this score there are ${{ e }}/{{ 1 - e }} = {{ e / (1 - e):.2f }}$ treated users for each untreated one, and that is the weight.

  - id: weighted-effect
    type: parts
    tags: [propensity]
    lesson: propensity
    let:
      sizes: 100 * [integers(5, 10), integers(2, 5)]
      e: '[pick([0.1, 0.2, 0.25]), pick([0.6, 0.75, 0.8])]'
      counts: round(concat(sizes * e, sizes * (1 - e)))
      without: '[integers(10, 21), integers(40, 61)]'
      gaps: shuffle([integers(1, 4), integers(7, 13)])
      spend: concat(without + gaps, without)
      result: weighted_effect(repeat(spend, counts), repeat([1, 1, 0, 0], counts), repeat(concat(e, e), counts))
    prompt: |
      Customers chose whether to install an app. Take their size as the only confounder.

      {{ table(["Small, app", "Large, app", "Small, no app", "Large, no app"], counts, spend, headers=["Group", "Customers", "Mean spend"]) }}
    parts:
      - id: score
        type: numeric
        prompt: What is a small customer's propensity score?
        answer: e[0]
        decimals: 3
        mistakes:
          - {name: share of the treated, answer: 'counts[0] / sum(counts[:2])', why: That is the share of app users who are small. You need the share of small customers who use the app.}
      - id: effect
        type: numeric
        prompt: By inverse propensity weighting, what is the app's average effect on spend, over all customers?
        answer: result.effect
        decimals: 1
    hints:
      - Weight app users by $1/e$ and the others by $1/(1 - e)$. Then compare the weighted means.
    solution: |
      1. The propensities are ${{ counts[0] }}/{{ sizes[0] }} = {{ e[0] }}$ for small customers and
         ${{ counts[1] }}/{{ sizes[1] }} = {{ e[1] }}$ for large ones.
      2. After weighting, each side has {{ sizes[0] }} small customers and {{ sizes[1] }} large ones.
      3. The weighted means are {{ result.treated_mean:.2f }} with the app and {{ result.control_mean:.2f }}
         without it, so the effect is about {{ result.effect:.1f }}. The crude gap is {{ result.crude:.1f }}.

  - id: everyone-or-the-treated
    type: choice
    tags: [propensity]
    lesson: propensity
    prompt: 'Some customers chose to join a loyalty scheme, and its effect differs between customers. {{ decision }} Whose average effect answers that?'
    choices:
      - {text: 'That of all customers, so both groups are weighted', correct: target == "all", why: This compares a world in which everyone joins with one in which nobody does.}
      - {text: 'That of the members, so the rest are weighted to match them', correct: target == "treated", why: This is what the scheme does for those who have it now.}
      - {text: 'That of the rest, so the members are weighted to match them', correct: target == "untreated", why: This is what the scheme can add for those who lack it now.}
    cases:
      - let: {target: '"treated"', decision: '"You ask how much revenue will be lost if it is closed."'}
      - let: {target: '"all"', decision: '"For a new market with the same mix of customers, you ask whether to make it automatic or not to offer it."'}
      - let: {target: '"untreated"', decision: '"You ask how much revenue will be gained if it is made automatic from now on."'}

  - id: effective-size
    type: numeric
    tags: [propensity]
    lesson: lab-weighting
    let:
      many: 10 * integers(8, 21)
      few: integers(2, 6)
      light: pick([1.25, 1.5, 2])
      heavy: 10 * integers(3, 9)
      total: many * light + few * heavy
      squares: many * light^2 + few * heavy^2
    prompt: |
      In a weighted analysis, {{ many }} treated users have a weight of {{ light }}, and the other {{ few }}
      have a weight of {{ heavy }}. What is the treated group's effective sample size?
    answer: total^2 / squares
    decimals: 1
    mistakes:
      - {name: total weight, answer: total, why: That is how many users they stand for. It does not measure their information.}
      - {name: head count, answer: many + few, why: That holds only when the weights are equal.}
    hints:
      - Square the sum of the weights, and divide by the sum of their squares.
    solution: |
      The weights add up to {{ total }}, and their squares to {{ squares }}. So the {{ many + few }} users are
      worth ${{ total }}^2/{{ squares }} = {{ total^2 / squares:.1f }}$. Just {{ few }} of them carry
      {{ few * heavy / total:.0% }} of the weight.

  - id: diagnose-the-weights
    type: choice
    tags: [propensity]
    lesson: lab-weighting
    prompt: 'You review an analysis by inverse propensity weighting. {{ finding }} What is the next step?'
    choices:
      - {text: Refit the scores with a more flexible model, correct: step == "refit", why: This is the cure when the groups overlap but a recorded trait is still unbalanced.}
      - {text: Narrow the claim to cases where the groups overlap, correct: step == "trim", why: This is the cure when some kinds of case are almost never in one of the groups.}
      - {text: Seek more variables or a different design, correct: step == "design", why: This is the cure when a confounder is missing from the data.}
      - {text: Report the estimate with its assumptions, correct: step == "report", why: 'This is right when balance and overlap are good, and no confounder is known to be missing.'}
    cases:
      - let: {step: '"trim"', finding: '"All confounders are recorded. Of 900 large accounts only one went untreated, and it carries 40% of the weight of its group."'}
      - let: {step: '"report"', finding: '"Offers were sent at random, with chances between 0.2 and 0.8 set by recorded traits. The weighted groups match, though the AUC of the scores is only 0.62."'}
      - let: {step: '"refit"', finding: '"All confounders are recorded, and every age has plenty of both groups. After weighting, the treated still have far more of the youngest and the oldest."'}
      - let: {step: '"design"', finding: '"The weighted groups match on every column, and no weight is large. Sales staff offered the deal to those who sounded keen to buy, which nobody logged."'}
      - let: {step: '"report"', finding: '"Only recorded traits decided the chance of treatment. The groups were far apart before weighting and match after it, and no weight is above 6."'}

  - id: what-weighting-leaves
    type: open
    tags: [propensity]
    lesson: lab-weighting
    cases:
      - prompt: |
          Income drives both joining a scheme and spending. You have only a rough guess of income from each
          postcode, and after weighting the groups match on it perfectly. Is the bias gone? Will ten times
          the data help?
        answer: |
          No. Within a postcode, members still tend to be richer, so part of the confounding remains. Balance
          on the guess cannot show that. More data narrows the interval around the same biased value.
        points:
          - Balancing a noisy measure leaves part of the confounding
          - More data reduces noise but not this bias
      - prompt: |
          A colleague adds a column to a propensity model, and its AUC rises from 0.70 to 0.99. The column
          is the server that handled each user. It largely decides who gets the offer, and has no other
          link to the outcome. Is the analysis better? Why?
        answer: |
          No. The column is not a confounder, so it removes no bias. It pushes the scores towards 0 and 1,
          so a few cases get huge weights and the estimate becomes much noisier. Leave it out, and judge
          the model by its balance on the confounders.
        points:
          - A variable that affects only the treatment removes no bias
          - Extreme scores give huge weights and a noisy estimate
          - Judge the model by balance, not by prediction

  - id: difference-in-differences
    type: parts
    tags: [difference-in-differences]
    lesson: differences
    let:
      before: sample(arange(300, 600), 2) / 10
      drift: pick([-1, 1]) * integers(20, 70) / 10
      gain: pick([-1, 1, 1]) * integers(15, 60) / 10
      after: round(before + drift + [gain, 0], 1)
      result: difference_in_differences(before[1], after[1], before[0], after[0])
    require:
      - abs(before[0] - before[1]) > 3 and abs(drift + gain) > 0.5
    prompt: |
      Shops in the East got self-service tills, and shops in the West did not. These are their mean daily
      sales, in hundreds. Assume that without the tills, both would have changed by the same amount.

      {{ table(["East", "West"], before, after, headers=["Region", "Before", "After"]) }}
    parts:
      - id: otherwise
        type: numeric
        prompt: What would the East's later figure have been without the tills?
        answer: result.counterfactual
        decimals: 1
        mistakes:
          - {name: the control's level, answer: 'after[1]', why: 'The regions start at different levels. Borrow the West''s change, not its level.'}
      - id: effect
        type: numeric
        prompt: What is the estimated effect of the tills?
        answer: result.effect
        decimals: 1
        follow: after[0] - otherwise
    hints:
      - Add the West's change to the East's starting figure.
    solution: |
      The West changed by {{ drift:+.1f }}, which would have taken the East from {{ before[0] }} to
      {{ result.counterfactual:.1f }}. It reached {{ after[0] }}, so the effect is {{ result.effect:+.1f }}.

  - id: read-the-trends
    type: choice
    tags: [difference-in-differences]
    lesson: differences
    let:
      months: arange(1, 13)
      extra: pick([-1.5, 0, 1.5])
      slope: uniform(0.5, 1.5)
      control: round(30 + slope * months + uniform(-0.3, 0.3, 12), 1)
      treated: round(52 + slope * months + extra * (months - 6) + where(months > 8, 6, 0) + uniform(-0.3, 0.3, 12), 1)
    prompt: |
      One region got a new feature after month 8. Suppose that each region's earlier trend would have
      carried on. How does a plain difference in differences compare with the feature's true effect?

      {{ line(months, treated, label="treated", x_label="month", y_label="orders") + line(months, control, label="control") + rule(x=8.5) }}
    choices:
      - {text: It comes out too high, correct: extra > 0, why: This happens when the treated region was already rising faster than the control.}
      - {text: It comes out too low, correct: extra < 0, why: This happens when the treated region was already losing ground to the control.}
      - {text: It comes out near the truth, correct: extra == 0, why: 'This holds when the gap was steady beforehand, however wide it was.'}
    hints:
      - Look only at months 1 to 8. Was the gap between the lines changing?
    solution: |
      The treated region's lead was {{ treated[0] - control[0]:.0f }} in month 1 and
      {{ treated[7] - control[7]:.0f }} in month 8.
      {{ "The trends were parallel, so the control's change is a fair stand-in." if extra == 0 else "The method takes that drift for part of the feature's effect." }}

  - id: threats-to-parallel-trends
    type: open
    tags: [difference-in-differences]
    lesson: differences
    cases:
      - prompt: |
          You cut prices in one city and use another as the control. Their sales moved in step for two years.
          In the week of the cut, a rival closes its shops in the treated city only. Can you trust the
          difference in differences? Explain.
        answer: |
          No. The closure would have raised the treated city's sales anyway, so the trends are no longer
          parallel. The estimate adds its effect to that of the cut. Two parallel years cannot rule out a
          new shock.
        points:
          - A shock to one group breaks parallel trends, whatever came before
          - The estimate is too high, since it includes the closure's effect
      - prompt: |
          You cut prices in one city and use a distant one as the control. The treated city's sales have been
          higher by a steady 200 a week for years, through every holiday. A national holiday follows the cut.
          Do the gap or the holiday spoil the difference in differences? Explain.
        answer: |
          No. A steady gap cancels when each city is compared with its own past. The holiday reaches both
          cities, and past ones moved them equally, so it cancels when the two changes are compared.
        points:
          - A constant gap in level cancels
          - A shock that moves both groups equally cancels
      - prompt: |
          You cut prices in one shop and use the branch down the road as the control. Many customers switch
          from that branch. Can you trust the difference in differences as the gain in sales? Explain.
        answer: |
          No. The cut lowers the control's sales, so the control no longer shows what would have happened
          without it. Each sale that moves is counted twice, though the chain gains nothing from it. Use a
          control that is far away, and count both shops as affected.
        points:
          - The treatment spills into the control
          - The estimate is too high, since the control's loss counts as a gain

  - id: expected-rebound
    type: parts
    tags: [regression-to-the-mean]
    lesson: regression-to-the-mean
    let:
      centre: integers(60, 76)
      r: pick([0.3, 0.4, 0.6, 0.7, 0.8])
      side: pick([-1, 1])
      first: centre + side * integers(12, 23)
      expected: centre + r * (first - centre)
      second: round(expected + pick([-2, 2, 3, 4]))
    prompt: |
      Left alone, shops' audit scores have a mean of {{ centre }} and the same SD each year, and one year's
      follow the last in a straight line with a correlation of {{ r }}. The
      {{ "highest" if side == 1 else "lowest" }} scorers, who averaged {{ first }}, are put in a programme.
      Next year they average {{ second }}.
    parts:
      - id: anyway
        type: numeric
        prompt: What average would you expect of them with no programme?
        answer: expected
        decimals: 1
        mistakes:
          - {name: no regression, answer: first, why: 'That needs a correlation of 1. Part of their score was luck.'}
          - {name: share lost for share kept, answer: centre + (1 - r) * (first - centre), why: The correlation is the share of the distance from the mean that is kept.}
      - id: effect
        type: numeric
        prompt: What effect does that leave for the programme?
        answer: second - expected
        decimals: 1
        follow: second - anyway
        mistakes:
          - {name: before and after only, answer: second - first, why: 'That is their whole change, which includes regression to the mean.'}
    hints:
      - They keep a share $r$ of their distance from the mean.
    solution: |
      With no programme, expect ${{ centre }} + {{ r }} \times ({{ first }} - {{ centre }}) = {{ expected:.1f }}$.
      They scored {{ second }}, which leaves {{ second - expected:+.1f }}. The raw change was
      {{ second - first:+.0f }}.

  - id: which-way-it-drifts
    type: choice
    tags: [regression-to-the-mean]
    lesson: regression-to-the-mean
    prompt: '{{ story }} The measure is noisy, nothing has a real effect, and there is no overall trend. {{ ask }}'
    shuffle: false
    choices:
      - {text: Higher, correct: drift == 1, why: This happens to cases that were picked for a low value and are measured at another time.}
      - {text: Lower, correct: drift == -1, why: This happens to cases that were picked for a high value and are measured at another time.}
      - {text: About the same, correct: drift == 0, why: 'This holds when luck had no part in the picking, or the same part on both sides.'}
    cases:
      - let: {drift: -1, story: '"The 20 servers with the most errors last week are restarted."', ask: '"Compared with last week, what do you expect their errors to be this week?"'}
        solution: They were picked partly for a bad week, so their errors fall back.
      - let: {drift: 0, story: '"Of the 200 sellers with the lowest sales, a random half are coached."', ask: '"Compared with the other half, what do you expect their next sales to be?"'}
        solution: Both halves rebound equally, so the comparison is fair.
      - let: {drift: 1, story: '"The 50 pages with the lowest conversion in May are redesigned."', ask: '"Compared with May, what do you expect their conversion to be in June?"'}
        solution: Their bad luck in May does not repeat, so they seem to improve.
      - let: {drift: -1, story: '"You find the 30 agents with the best ratings this month."', ask: '"Compared with this month, what do you expect their ratings to have been last month?"'}
        solution: Regression works backwards in time too. The luck that got them picked belongs to this month.
      - let: {drift: 0, story: '"Forty shops are drawn by lot and repainted."', ask: '"Compared with last month, what do you expect their sales to be this month?"'}
        solution: They were not picked for their sales, so their luck averages out in both months.
      - let: {drift: 1, story: '"The 25 models with the lowest scores on one random test set are scored on another."', ask: '"Compared with their old scores, what do you expect their new ones to be?"'}
        solution: Part of a low score was an unlucky test set, and the new one brings new luck.

  - id: effect-from-an-instrument
    type: numeric
    tags: [instruments]
    lesson: natural-experiments
    let:
      low: integers(8, 21)
      used: '[low + integers(20, 46), low]'
      base: integers(300, 500) / 10
      spend: '[base + integers(12, 50) / 10, base]'
      gap: spend[0] - spend[1]
      compliers: (used[0] - used[1]) / 100
    prompt: |
      A random half of users saw a prompt to turn on saved baskets. It put nobody off, and it affects spend
      only through that feature.

      {{ table(["Prompt", "No prompt"], used, spend, headers=["Group", "Turned it on (%)", "Mean spend"]) }}

      What is the feature's effect on spend, among those who turn it on only if prompted?
    answer: gap / compliers
    decimals: 1
    mistakes:
      - {name: intention to treat, answer: gap, why: That is the effect of the prompt. Divide it by the share whom the prompt moved.}
      - {name: all users of the feature, answer: '100 * gap / used[0]', why: Some turn it on anyway. Divide by the difference between the two shares.}
    hints:
      - The whole gap in spend comes from the users whom the prompt moved.
    solution: |
      The prompt adds {{ gap:.1f }} to mean spend, and moves {{ compliers:.0% }} of users. So the effect on
      them is ${{ gap:.1f }}/{{ compliers }} = {{ gap / compliers:.1f }}$.

  - id: judge-the-instrument
    type: choice
    tags: [instruments]
    lesson: natural-experiments
    prompt: 'You want the effect of attending a webinar on upgrading, and use an email invitation as the instrument. {{ detail }} Which condition fails, if any?'
    choices:
      - {text: Relevance fails, correct: fault == "relevance", why: Relevance needs the instrument to change who is treated.}
      - {text: Independence fails, correct: fault == "independence", why: Independence needs the instrument to be unrelated to the confounders.}
      - {text: Exclusion fails, correct: fault == "exclusion", why: Exclusion needs the instrument to reach the outcome only through the treatment.}
      - {text: The three conditions hold, correct: fault == "none", why: 'They hold if it is as good as random, moves the treatment, and does nothing else.'}
    cases:
      - let: {fault: '"exclusion"', detail: '"It went to a random half and tripled attendance. It also held a coupon for upgrading."'}
      - let: {fault: '"none"', detail: '"It went to a random half, tripled attendance and did nothing else. Keen customers were the likeliest to accept it."'}
        solution: Keenness affects who attends, but not who was invited. That is the confounding that an instrument gets round.
      - let: {fault: '"independence"', detail: '"Sales staff sent it to their most promising accounts. It tripled their attendance and did nothing else."'}
      - let: {fault: '"relevance"', detail: '"It went to a random half, but a filter deleted it unseen. Attendance was 6% in both halves."'}
      - let: {fault: '"none"', detail: '"It went to a random half and did nothing but raise attendance, from 10% to 45%. Most of the invited stayed away."'}
        solution: An instrument need not move everyone. The estimate describes the 35% whom it did move.

  - id: jump-at-the-cutoff
    type: numeric
    tags: [discontinuities]
    lesson: natural-experiments
    let:
      cutoff: 10 * integers(4, 9)
      slopes: sample([0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 2)
      low: integers(10, 31)
      jump: pick([-1, 1, 1]) * integers(3, 10)
      high: low + jump + (slopes[0] - slopes[1]) * cutoff
    require:
      - high > 0
    prompt: |
      Customers with a score of {{ cutoff }} or more get gold status, and nothing else changes there. Lines
      fitted near that cutoff predict next year's spend from the score:

      - Below it, spend is ${{ low }} + {{ slopes[0] }} \times \text{score}$.
      - Above it, spend is ${{ high }} + {{ slopes[1] }} \times \text{score}$.

      What is the regression discontinuity estimate of gold status's effect?
    answer: jump
    decimals: 1
    mistakes:
      - {name: gap in intercepts, answer: high - low, why: That compares the lines at a score of 0. Compare them at the cutoff.}
    hints:
      - Find what each line predicts at the cutoff.
    solution: |
      At {{ cutoff }}, the line above gives {{ high + slopes[1] * cutoff }} and the line below gives
      {{ low + slopes[0] * cutoff }}. The jump is {{ jump }}, and it applies to customers near that score.

  - id: pick-the-method
    type: choice
    tags: [instruments, discontinuities, difference-in-differences, propensity]
    lesson: natural-experiments
    prompt: 'You want the effect of premium support on spend. {{ setting }} Which method fits best?'
    choices:
      - {text: Propensity weighting, correct: method == "weights", why: 'It needs the confounders to be recorded, and the groups to overlap.'}
      - {text: Difference in differences, correct: method == "trends", why: 'It needs data from before and after, and a control group with a parallel trend.'}
      - {text: An instrumental variable, correct: method == "instrument", why: It needs something as good as random that moves the treatment and nothing else.}
      - {text: A regression discontinuity, correct: method == "cutoff", why: It needs a cutoff that decides the treatment and that nobody can steer across.}
    cases:
      - let: {method: '"cutoff"', setting: '"From their first day, accounts have it if and only if their fit score is 70 or more. You log the score, and they never see it."'}
      - let: {method: '"trends"', setting: '"All Canadian accounts got it in June, and no American ones did. Spend in the two countries had moved in step for years."'}
      - let: {method: '"instrument"', setting: '"New accounts opt in for reasons that you cannot see. A bug hid the button from a random third of them, so fewer of those did."'}
      - let: {method: '"weights"', setting: '"Staff offer it to new accounts by region and industry alone, and both are logged. Every such group has accounts with it and without it."'}
