bank: causes
title: Correlation and cause

lessons:
  - id: pearson
    title: What r does and does not measure
    needs: [estimators/n-minus-one, describing/spread]
    seed: 1
    let:
      curve: linspace(-3, 3, 31)
      x: concat(shuffle(arange(1, 9)), 30)
      y: concat(shuffle(arange(1, 9)), 28)
      keep: x < 20
    text: |
      Pearson's correlation measures how closely points follow a straight line:

      $$r = \frac{\text{cov}(x, y)}{s_x\,s_y}$$

      The covariance is $\sum (x_i - \bar x)(y_i - \bar y)/(n - 1)$, and $s_x$ and $s_y$ are the SDs.
      The square of $r$ is the share of the variance of $y$ that the best straight line explains.

      The correlation runs from −1 to 1 and has no units. Shifting a variable or multiplying it by a
      positive number leaves $r$ alone, and a negative multiplier flips its sign. So $r$ by itself does
      not say how steep the line is. The line's **slope**, its change in $y$ for one unit of $x$, is
      $r\,s_y/s_x$.

      {{ panels(scatter(curve, curve^2, x_label="x", y_label="y"), scatter(x, y, x_label="x", y_label="y")) }}

      **It sees only straight lines.** On the left, $y = x^2$ exactly, yet $r = 0$: the falling half
      cancels the rising half. That needs $x$ to be symmetric about the turning point. From 0 to 3, the
      same curve gives 0.97.

      **One point can rule it.** An **outlier**, a point far from the rest, can create a trend or hide
      one.

      ## Worked example

      On the right, `x` is {{ x }} and `y` is {{ y }}.

      1. The covariance is {{ cov(x, y):.2f }}, and the SDs are {{ sd(x):.3f }} and {{ sd(y):.3f }}.
      2. Dividing it by both gives $r = {{ corr(x, y):.2f }}$. In the scratchpad this is `corr(x, y)`.
      3. Now leave out the far point. `keep = x < 20` marks each point as true or false, and `x[keep]`
         holds only the items marked true. Filter both lists by the same condition, so that the pairs
         stay together.
      4. `corr(x[keep], y[keep])` is {{ corr(x[keep], y[keep]):.2f }}. The strong correlation came from
         one point.

      ## The usual mistake

      An $r$ near 0 is often read as "unrelated", and one near 1 as "a straight line". The two plots
      show that neither follows. Plot the data before you quote $r$.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      x = np.array([{{ x }}])
      y = np.array([{{ y }}])
      print(stats.pearsonr(x, y).statistic)  # {{ corr(x, y):.2f }}

      keep = x < 20
      print(stats.pearsonr(x[keep], y[keep]).statistic)  # {{ corr(x[keep], y[keep]):.2f }}
      ```

  - id: confounding
    title: Confounders and backdoor paths
    needs: [pearson, ab-tests/randomising]
    let:
      heavy: 4 * integers(19, 23)
      light: 4 * integers(8, 13)
      with_alerts: 0.75 * heavy + 0.25 * light
      without: 0.25 * heavy + 0.75 * light
    text: |
      To say that a **treatment** X causes an **outcome** Y is to say that changing X would change Y. A
      correlation can also come from chance, from Y causing X, or from a **confounder**: a common cause
      of both. It must affect X, and also reach Y by some route that does not pass through X.

      Draw an arrow from each cause to its effect. Heavy users are more likely to turn on alerts, and
      more likely to renew:

      alerts ← heavy use → renewal

      A route from X to Y that starts with an arrow *into* X is a **backdoor path**. While open, it
      carries association even if X does nothing.

      To **adjust** for a variable is to compare only cases that have the same value of it. Among heavy
      users alone, use does not vary, so it cannot make alerts and renewal move together. The path is
      then **blocked**. A longer path can be blocked at any variable that passes the influence on. In

      alerts ← heavy use → saved work → renewal

      adjusting for saved work is enough, even if use was never recorded. Every backdoor path must be
      blocked. Randomising X removes them all, since the only arrow into X then comes from a coin.

      ## Worked example

      Alerts do nothing. With or without them, {{ heavy }}% of heavy users renew and {{ light }}% of
      light users do. Heavy users are 75% of those with alerts, and 25% of the rest.

      1. Users with alerts renew at $0.75 \times {{ heavy }} + 0.25 \times {{ light }} = {{ with_alerts }}$%.
      2. The rest renew at $0.25 \times {{ heavy }} + 0.75 \times {{ light }} = {{ without }}$%.
      3. So alerts seem to add {{ with_alerts - without }} points.
      4. Now adjust for use. Heavy users renew at {{ heavy }}% in both groups, and light users at
         {{ light }}% in both. Each gap is 0, which is the true effect.

      ## The usual mistake

      A huge sample and a tiny p-value are often taken as proof of a cause. They speak only against
      chance. More of the same logs would give the same false gap, with a narrower interval.

      ## In Python

      ```python
      import numpy as np

      # The rows are alerts on and off. The columns are heavy and light.
      users = np.array([[300, 100], [100, 300]])
      renewed = np.array([[{{ 3 * heavy }}, {{ light }}], [{{ heavy }}, {{ 3 * light }}]])

      on, off = 100 * renewed.sum(axis=1) / users.sum(axis=1)
      print(on - off)  # {{ with_alerts - without }}

      on, off = 100 * renewed / users
      print(on - off)  # {{ heavy - heavy }} and {{ light - light }}
      ```

  - id: standardising
    title: Simpson's paradox and standardised rates
    needs: [confounding, describing/two-way-tables]
    let:
      new_n: '[100, 300]'
      old_n: '[500, 100]'
      old_rates: '[integers(78, 85), integers(36, 43)]'
      new_rates: old_rates + integers(5, 11, 2)
      new_won: new_n * new_rates / 100
      old_won: old_n * old_rates / 100
      result: simpson(columns(new_won, new_n), columns(old_won, old_n))
      fair: 100 * result.standardised
    text: |
      A **stratum** is a group of cases that are alike in some way, such as all the easy tickets. A
      **crude** rate pools everyone who got a treatment, so it reflects their mix of strata as well as
      the treatment. One treatment can then lead in each stratum and trail overall, which is **Simpson's
      paradox**. Trends can reverse too: a slope within each group need not match the slope across them
      all.

      A **standardised** rate averages a treatment's stratum rates with weights that are the same for
      both treatments, usually each stratum's share of all cases.

      ## Worked example

      A new support bot was sent mostly hard tickets.

      {{ table(["Easy", "Hard"], new_won, new_n, old_won, old_n, headers=["Tickets", "New solved", "New total", "Old solved", "Old total"]) }}

      1. The crude rates are {{ sum(new_won) }} of 400, or {{ result.crude[0]:.1% }}, for the new bot, and
         {{ sum(old_won) }} of 600, or {{ result.crude[1]:.1% }}, for the old one.
      2. Yet the new bot leads on easy tickets, by {{ new_rates[0] }}% to {{ old_rates[0] }}%, and on hard
         ones, by {{ new_rates[1] }}% to {{ old_rates[1] }}%.
      3. Of all 1,000 tickets, 60% are easy and 40% are hard. Those are the weights.
      4. Standardised, the new bot solves
         $0.6 \times {{ new_rates[0] }} + 0.4 \times {{ new_rates[1] }} = {{ fair[0]:.1f }}$%, and the old one
         $0.6 \times {{ old_rates[0] }} + 0.4 \times {{ old_rates[1] }} = {{ fair[1]:.1f }}$%.

      ## The usual mistake

      It is easy to conclude that the split figures are always the true ones. The table alone cannot
      say. Here difficulty came first and influenced the choice of bot, so it is a confounder, and you
      should standardise. Had the strata been an effect of the treatment, splitting by them could hide
      part of its **total effect**, which is all that it does by any route. And neither figure removes
      a confounder that is missing from the table.

      ## In Python

      ```python
      import numpy as np

      # The rows are the new and old bots. The columns are easy and hard.
      solved = np.array([[{{ new_won }}], [{{ old_won }}]])
      total = np.array([[{{ new_n }}], [{{ old_n }}]])

      crude = solved.sum(axis=1) / total.sum(axis=1)
      fair = np.average(solved / total, axis=1, weights=total.sum(axis=0))
      print(crude)  # {{ result.crude[0]:.3f }} and {{ result.crude[1]:.3f }}
      print(fair)  # {{ result.standardised[0]:.3f }} and {{ result.standardised[1]:.3f }}
      ```

  - id: colliders
    title: What not to adjust for
    needs: [confounding]
    seed: 1
    let:
      speed: normal(0, 1, 300)
      accuracy: normal(0, 1, 300)
      kept: speed + accuracy > 1
      late: 10 * integers(2, 5)
      both: late / 10
      alerts: late + 10 - both
    text: |
      A **collider** is a common effect: X → C ← Y. Left alone, it blocks that path. Adjust for it, or
      keep only cases with one value of it, and the path opens: X and Y can become associated though
      neither affects the other.

      Here 300 models have independent speed and accuracy, with $r = {{ corr(speed, accuracy):.2f }}$.
      Those with a high total are shortlisted. A slow model gets in only by being accurate, so within
      the shortlist $r = {{ corr(speed[kept], accuracy[kept]):.2f }}$.

      {{ scatter(speed[not kept], accuracy[not kept], label="dropped", x_label="speed", y_label="accuracy") + scatter(speed[kept], accuracy[kept], label="shortlisted") }}

      The sign depends on the rule. Ask what a high X tells you about Y, in a case that was kept. If X
      can make up for a low Y, the link is negative. If Y has to keep up with X, it is positive. If what
      Y needs does not depend on X, no link appears.

      A **mediator** lies on the causal route: X → M → Y. Adjusting for it removes part of the effect
      that you set out to measure.

      ## Worked example

      Of 100 jobs, {{ late }} are late and 10 fail, independently. Either fault raises an alert, and you
      study only the jobs with alerts.

      1. A tenth of the late jobs fail, so {{ both }} jobs do both.
      2. That makes ${{ late }} + 10 - {{ both }} = {{ alerts }}$ alerts.
      3. Of the 10 that failed, {{ both }} are late, which is {{ late }}%.
      4. The other {{ alerts - 10 }} are all late, or they would have no alert. So among alerts, failing
         seems to prevent lateness.

      ## The usual mistake

      Adjusting for every recorded variable feels safe, but a collider or a mediator among them can add
      bias. For a total effect, block the backdoor paths, and leave alone whatever the treatment itself
      changes.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      late = rng.random(100_000) < {{ late / 100 }}
      failed = rng.random(100_000) < 0.1
      alert = late | failed

      # Among alerts, the share that are late, with and without a failure.
      print(late[alert & failed].mean())  # about {{ both / 10:.2f }} ± 0.02
      print(late[alert & ~failed].mean())  # {{ (late - both) / (alerts - 10):.2f }}
      ```

  - id: assumptions
    title: When adjustment gives a cause
    needs: [standardising, colliders]
    let:
      without: '[integers(48, 56), integers(62, 70)]'
      gaps: '[integers(6, 10), integers(1, 4)]'
      with_it: without + gaps
      effect: 0.75 * gaps[0] + 0.25 * gaps[1]
    text: |
      Each user has an outcome with the treatment and an outcome without, and you see only one.
      Adjustment fills in the other from similar users. Beyond a well-defined treatment and no
      interference, that takes two assumptions. A randomised test supplies both by design.

      **Ignorability:** within each stratum, who was treated is unrelated to how they would fare with
      or without treatment. In short, no confounder is left. If the treated had worse prospects anyway,
      the treatment looks less helpful than it is. If they had better ones, it looks more helpful.

      **Positivity:** every kind of user has some chance of being treated and some chance of not. With
      a few strata, check it by counting both groups in each. With many traits, or continuous ones,
      nearly every user is a stratum alone, and counting tells you little. Then look for rules that
      forced the treatment, and for users whose chance of it, as a model estimates, is near 0 or 1. A
      figure for such users is **extrapolation**: it assumes that a pattern seen elsewhere carries on.

      ## Worked example

      Some customers got a discount, and size is the only confounder.

      {{ table(["Small", "Medium", "Large"], [1000, 600, 500], [text(with_it[0]) + "%", text(with_it[1]) + "%", "85%"], [2000, 400, 0], [text(without[0]) + "%", text(without[1]) + "%", "n/a"], headers=["Size", "Discount", "of whom renewed", "No discount", "of whom renewed"]) }}

      1. Every large customer got it, so positivity fails there. Narrow the claim to the other sizes.
      2. The gaps in points are {{ gaps[0] }} for small customers and {{ gaps[1] }} for medium ones.
      3. Those strata hold 3,000 and 1,000 customers, so their weights are 0.75 and 0.25.
      4. Their average effect is $0.75 \times {{ gaps[0] }} + 0.25 \times {{ gaps[1] }} = {{ effect }}$
         points. For large customers it is unknown.

      ## The usual mistake

      Groups that match on every recorded trait are often called as good as randomised. The data cannot
      confirm ignorability, since the culprit may be something that you never recorded. You must argue
      it from how the treatment was assigned.

      ## In Python

      ```python
      import numpy as np

      treated = np.array([1000, 600, 500])
      untreated = np.array([2000, 400, 0])
      gaps = np.array([{{ with_it }}, 85]) - np.array([{{ without }}, np.nan])

      both = (treated > 0) & (untreated > 0)
      sizes = treated + untreated
      print(np.average(gaps[both], weights=sizes[both]))  # {{ effect:.2f }}
      ```

questions:
  - id: stronger-correlation
    type: choice
    tags: [correlation]
    lesson: pearson
    let:
      tighter: pick(["A", "B"])
      steeper: pick(["A", "B"])
      strengths: '[integers(80, 96), integers(30, 51)] / 100'
      r: (strengths if tighter == "A" else reverse(strengths)) * pick([-1, 1, 1], 2)
      sizes: '[uniform(5, 7), uniform(2.6, 3.4)]'
      sd_x: integers(4, 10)
      sd_y: round((sizes if steeper == "A" else reverse(sizes)) * sd_x / abs(r))
      slopes: r * sd_y / sd_x
    prompt: |
      On each of two services, a straight line is fitted to predict latency from batch size. The batch
      sizes have an SD of {{ sd_x }} on both. Which line explains the larger share of its service's
      variance, and which is steeper, whether up or down?

      {{ table(["A", "B"], r, sd_y, headers=["Service", "r", "SD of latency (ms)"]) }}
    shuffle: false
    choices:
      - text: A's explains the larger share, and A's is steeper
        correct: r[0]^2 > r[1]^2 and abs(slopes[0]) > abs(slopes[1])
        why: This needs A to have the larger $r^2$, and also the larger $|r|\,s_y/s_x$.
      - text: A's explains the larger share, and B's is steeper
        correct: r[0]^2 > r[1]^2 and abs(slopes[0]) < abs(slopes[1])
        why: This needs A to have the larger $r^2$, but B the larger $|r|\,s_y/s_x$.
      - text: B's explains the larger share, and A's is steeper
        correct: r[0]^2 < r[1]^2 and abs(slopes[0]) > abs(slopes[1])
        why: This needs B to have the larger $r^2$, but A the larger $|r|\,s_y/s_x$.
      - text: B's explains the larger share, and B's is steeper
        correct: r[0]^2 < r[1]^2 and abs(slopes[0]) < abs(slopes[1])
        why: This needs B to have the larger $r^2$, and also the larger $|r|\,s_y/s_x$.
    hints:
      - The share depends on $r$ alone, whatever its sign. The slope also depends on the two SDs.
    solution: |
      The shares are $r^2$, which is {{ r[0]^2:.0% }} on A and {{ r[1]^2:.0% }} on B. The slopes are
      $r\,s_y/s_x$, which is {{ slopes[0]:.1f }} ms an item on A and {{ slopes[1]:.1f }} on B. A shallow
      line can fit tightly, and a steep one loosely.

  - id: one-far-point
    type: parts
    tags: [correlation, outliers]
    lesson: pearson
    let:
      n: integers(15, 26)
      hides: pick([true, false])
      rho: uniform(0.8, 0.95) if hides else uniform(-0.2, 0.2)
      base: normal(0, 1, n)
      usual_x: round(200 + 25 * base)
      usual_y: round(60 + 6 * (rho * base + sqrt(1 - rho^2) * normal(0, 1, n)), 1)
      far_x: round(uniform(310, 350) if hides else uniform(400, 480))
      far_y: round(uniform(22, 36) if hides else uniform(105, 125), 1)
      order: shuffle(arange(n + 1))
      load: concat(usual_x, far_x)[order]
      latency: concat(usual_y, far_y)[order]
      whole: pearson(load, latency)
      rest: pearson(usual_x, usual_y)
    require:
      - far_x - max(usual_x) > 50
      - abs(whole.r - rest.r) > 0.5
      - rest.r > 0.7 and abs(whole.r) < 0.4 if hides else abs(rest.r) < 0.35
      - min(abs(whole.r), abs(rest.r)) > 0.04
    data: [load, latency]
    prompt: |
      `load` and `latency` hold one reading from each of {{ n + 1 }} servers.

      {{ scatter(load, latency, x_label="load (requests a second)", y_label="latency (ms)") }}
    parts:
      - id: with_all
        type: numeric
        prompt: What is Pearson's r for all the servers?
        answer: whole.r
        decimals: 2
      - id: without
        type: numeric
        prompt: What is it without the server that has the highest load?
        answer: rest.r
        decimals: 2
    hints:
      - '`corr(x, y)` gives r, and `x[condition]` keeps the items where a condition holds.'
      - Filter both lists by the same condition, such as `load < max(load)`.
    solution: |
      `corr(load, latency)` is {{ whole.r:.2f }}. With `keep = load < max(load)`,
      `corr(load[keep], latency[keep])` is {{ rest.r:.2f }}.

      One server {{ "hides a strong trend among" if hides else "creates a strong correlation that is absent from" }}
      the other {{ n }}. That is no licence to delete it: find out why it differs, and report both
      figures.

  - id: r-of-a-curve
    type: numeric
    tags: [correlation]
    lesson: pearson
    let:
      start: integers(1, 6)
      threads: 2 * (start + arange(7))
      place: pick([0, 1, 2, 3, 3, 4, 5, 6])
      best: threads[place]
      floor_time: 10 * integers(4, 16)
      time: floor_time + (threads - best)^2
      rho: round(corr(threads, time), 10)
    data: [threads, time]
    prompt: |
      A job's run time in seconds is exactly ${{ floor_time }} + (\text{threads} - {{ best }})^2$. What
      is Pearson's r between `threads` and `time` over these seven runs?

      {{ table(threads=threads, time=time) }}
    answer: rho
    decimals: 2
    mistakes:
      - name: exact taken for linear
        answer: 1 if place <= 3 else -1
        why: The relation is exact, but $r$ reaches ±1 only for a straight line.
      - name: any parabola taken for r = 0
        answer: 0
        why: A parabola gives 0 when the inputs are symmetric about its turning point. These are not.
    hints:
      - Are the runs spread evenly on both sides of the fastest one? Check your guess with `corr`.
    solution: |
      `corr(threads, time)` is {{ rho:.2f }}.
      {{ "The runs are symmetric about the turning point, so the falling half cancels the rising half." if place == 3 else "The runs lie more on the rising side of the curve than on the falling side, so r is positive." if place < 3 else "The runs lie more on the falling side of the curve than on the rising side, so r is negative." }}
      Threads fix the time exactly in any case. For a parabola, r depends on which stretch you sample,
      and can be anywhere from near −1 to near 1.

  - id: read-the-scatter
    type: choice
    tags: [correlation, outliers]
    lesson: pearson
    let:
      shape: pick(["line", "curve", "outlier"])
      side: pick([-1, 1])
      u: linspace(-1, 1, 24) + uniform(-0.03, 0.03, 24)
      noise: clip(normal(0, 1, 24), -1.8, 1.8)
      across: concat(0.2 * u[:23] - 0.7, 1) if shape == "outlier" else (u + 0.25 if shape == "curve" else u)
      up: concat(0.1 * noise[:23] - 0.7, 1.1) if shape == "outlier" else (1.3 * across^2 - 1 + 0.08 * noise if shape == "curve" else 0.8 * u + 0.17 * noise)
      x: round(50 + 30 * across, 1)
      y: round(50 + 25 * side * up, 1)
    require:
      - abs(corr(x, y)) > 0.55
      - abs(corr(u[:23], noise[:23])) < 0.25 and abs(corr(u^2, noise)) < 0.25
    prompt: |
      A report sums up these points as "r = {{ corr(x, y):.2f }}". What does the plot say about that
      summary?

      {{ scatter(x, y, x_label="feature", y_label="target") }}
    choices:
      - text: 'It is fair: the points follow a straight band'
        correct: shape == "line"
        why: This shows as an even band, with no bend and no point far from the rest.
      - text: 'It misleads: the trend turns and changes direction'
        correct: shape == "curve"
        why: This shows as a U or an arch. With one side longer than the other, r can still be large.
      - text: 'It misleads: one point creates the whole trend'
        correct: shape == "outlier"
        why: This shows as a shapeless cluster with one point far away.
    hints:
      - Imagine the best straight line. Would it describe the bulk of the points all the way along?
    solution: |
      {{ "The points scatter evenly about a straight line, which is the case that r describes well." if shape == "line" else "The target goes one way and then the other. The longer side sets the sign of r, which hides the turn." if shape == "curve" else "Without the far point, r is " + text(corr(x[:23], y[:23]), ".2f") + ". The summary describes that one point's distance from the rest." }}

  - id: screening-by-r
    type: open
    tags: [correlation]
    lesson: pearson
    cases:
      - prompt: |
          A pipeline drops every feature whose correlation with the target is between −0.05 and 0.05. It
          has just dropped outdoor temperature from a model of a building's electricity use. Does r
          justify that? Say why, and what else you would check, if anything.
        answer: |
          No. Pearson's r measures only a straight-line trend. Electricity use may be high on cold days
          for heating and on hot days for cooling, and the two sides of that U can cancel to an r near 0.
          Plot use against temperature, or compare mean use across bands of temperature.
        points:
          - An r near 0 rules out only a linear trend, not dependence
          - In a U shape, the falling and rising sides can cancel
          - Plot the data, or compare means across bands
      - prompt: |
          Across 40 customers, stored files and support tickets have $r = 0.95$. One customer is a hundred
          times the size of any other. An analyst says that files will predict a typical customer's
          tickets well. Does r justify that? Say why, and what else you would check, if anything.
        answer: |
          No. One point that is far out on both variables can give a high r by itself, even if files and
          tickets are unrelated among the other 39. Plot the data, and compute r again without the giant.
        points:
          - One far point can create a high r
          - The typical customers may show no trend at all
          - Plot the data, or compute r without that customer
      - prompt: |
          Across 500 builds, lines changed and build time have $r = 0.8$. The plot shows an even, straight
          band with no far points. An analyst says that a line explains about two thirds of the variance
          in these build times. Does r justify that? Say why, and what else you would check, if anything.
        answer: |
          Yes. The share that the line explains is $r^2 = 0.64$. The plot has already ruled out a curve
          and an outlier, so r is a fair summary, and this claim needs no further check.
        points:
          - The share explained is $r^2 = 0.64$, so the claim is right
          - The plot shows no curve or outlier, so r is a fair summary

  - id: name-the-confounder
    type: choice
    tags: [confounding]
    lesson: confounding
    choices:
      - text: It is a common cause of the two, so it biases the raw comparison
        correct: role == "confounder"
        why: A confounder affects the treatment, and also affects the outcome by another route. That opens a backdoor path.
      - text: It passes the treatment's effect on, so it is part of the real effect
        correct: role == "step"
        why: This holds when the treatment changes the variable, and the variable changes the outcome.
      - text: It sways who is treated and nothing else, so it adds no bias
        correct: role == "treatment"
        why: A variable that reaches the outcome only through the treatment opens no backdoor path.
      - text: It sways the outcome and nothing else, so it adds only noise
        correct: role == "outcome"
        why: A cause of the outcome that is unrelated to the treatment is balanced between the groups, apart from luck.
    cases:
      - let: {role: '"confounder"'}
        prompt: |
          You want the effect of using your export feature on cancelling. Large companies have more need
          to export. They also sign longer contracts, which makes them slower to cancel. What part does
          company size play?
        solution: Size opens the backdoor path export ← size → contract → cancelling, so exporters cancel less even if exporting does nothing.
      - let: {role: '"step"'}
        prompt: |
          You want the effect of compressing images on sales. Compression makes pages load sooner, and
          shoppers buy more from quick pages. A site's earlier speed has no bearing on whether it
          compresses. What part does page speed play?
        solution: The arrows run compression → speed → sales. Speed is how the treatment works, and no arrow leads from it into the treatment.
      - let: {role: '"treatment"'}
        prompt: |
          You want the effect of a webinar on upgrades. A mail fault delayed a random third of the
          invitations, and those customers were less likely to attend. The delay changed nothing else
          for them. What part does the delay play?
        solution: The arrows run delay → webinar → upgrades. The delay has no route of its own to the outcome.
      - let: {role: '"outcome"'}
        prompt: |
          You want the effect of a new routing app on delivery times. Rain slows every delivery. Drivers
          chose their app months ago, and users of either app meet rain equally often. What part does
          rain play?
        solution: Rain makes delivery times vary, but both groups get their share of it. It widens the interval and favours neither.
      - let: {role: '"confounder"'}
        prompt: |
          You want the effect of a second code review on bugs. Authors ask for one when a change is
          complex, and complex changes hide more bugs. What part does complexity play?
        solution: Complexity opens the backdoor path review ← complexity → bugs. It can make a useful review look harmful.

  - id: gap-without-effect
    type: numeric
    tags: [confounding]
    lesson: confounding
    let:
      heavy_rate: integers(65, 91)
      light_rate: integers(25, 51)
      mix: shuffle([5 * integers(11, 18), 5 * integers(2, 9)])
      heavy_on: mix[0]
      heavy_off: mix[1]
      rate_on: (heavy_on * heavy_rate + (100 - heavy_on) * light_rate) / 100
      rate_off: (heavy_off * heavy_rate + (100 - heavy_off) * light_rate) / 100
    data: [heavy_rate, light_rate, heavy_on, heavy_off]
    prompt: |
      A weekly digest has no effect on renewal. With it or without it, {{ heavy_rate }}% of heavy users
      renew and {{ light_rate }}% of light users do. Heavy users make up {{ heavy_on }}% of those who
      take the digest and {{ heavy_off }}% of those who do not.

      What gap in renewal will a dashboard show, digest minus no digest, in percentage points?
    answer: rate_on - rate_off
    unit: percentage points
    decimals: 1
    mistakes:
      - name: true effect for observed gap
        answer: 0
        why: That is the true effect. The dashboard compares two groups with different shares of heavy users.
      - name: gap between strata
        answer: heavy_rate - light_rate
        why: That compares heavy users with light ones. Each of the dashboard's groups is a mix of both.
    hints:
      - Each group's renewal rate is a weighted average of the heavy and light rates.
    solution: |
      As percentages, the two groups renew at:

      - Digest: ${{ heavy_on / 100 }} \times {{ heavy_rate }} + {{ 1 - heavy_on / 100 }} \times {{ light_rate }} = {{ rate_on }}$
      - No digest: ${{ heavy_off / 100 }} \times {{ heavy_rate }} + {{ 1 - heavy_off / 100 }} \times {{ light_rate }} = {{ rate_off }}$

      The gap is {{ rate_on - rate_off }} points, so the digest seems to
      {{ "help" if rate_on > rate_off else "do harm" }}. All of it comes through the backdoor path
      digest ← heavy use → renewal.

  - id: ten-times-the-logs
    type: choice
    tags: [confounding]
    lesson: confounding
    shuffle: false
    choices:
      - text: The interval is narrower, and the confounding is gone
        correct: more_users and randomised
        why: This takes both more users and a coin that decides who is treated.
      - text: The interval is narrower, and the confounding remains
        correct: more_users and not randomised
        why: This is what more users give when people still choose the treatment for themselves.
      - text: The interval is wider, and the confounding is gone
        correct: not more_users and randomised
        why: This is what a smaller study gives when a coin decides who is treated.
      - text: The interval is wider, and the confounding remains
        correct: not more_users and not randomised
        why: This is what fewer users give when people still choose the treatment for themselves.
    cases:
      - let: {more_users: true, randomised: false}
        prompt: |
          Among 200,000 users drawn from your logs, those who installed your app spend 30% more. Keen
          customers are likelier to install it, and spend more anyway. You repeat the comparison on two
          million users from the same logs. How does the new estimate compare with the first?
        solution: More data narrows the interval around the same confounded figure.
      - let: {more_users: false, randomised: true}
        prompt: |
          In logs of a million users, the half who turned on reminders finish more lessons. Diligent
          people are likelier to turn them on, and finish more anyway. You then set reminders on or off by
          a coin toss for 4,000 new users. How does the new estimate compare with the first?
        solution: No backdoor path leads into a coin. The small test is noisier than the logs, but it is aimed at the true effect.
      - let: {more_users: false, randomised: false}
        prompt: |
          In logs of 500,000 users, those who made a wish list go on to buy more. Keen shoppers are
          likelier to make one, and buy more anyway. You draw 5,000 of those users at random, and repeat
          the comparison on them. How does the new estimate compare with the first?
        solution: Sampling at random is not assigning at random. The sampled users still chose for themselves, so the backdoor path is as open as before.
      - let: {more_users: true, randomised: true}
        prompt: |
          In a pilot of 600 users, the half who chose a new editor write more. Prolific writers are
          likelier to choose it, and write more anyway. You then give 60,000 users one editor or the other
          by a coin toss. How does the new estimate compare with the first?
        solution: The coin removes the confounding, and the extra users narrow the interval. Neither could do the other's job.
      - let: {more_users: true, randomised: false}
        prompt: |
          In logs of 3,000 accounts, those that took your training course renew more often. Committed
          customers are likelier to take it, and renew more anyway. You gather 50,000 accounts, and check
          that the course always came before the renewal. How does the new estimate compare with the first?
        solution: The order rules out renewal causing the training. But commitment comes before both, so it still confounds them.

  - id: support-and-churn
    type: open
    tags: [confounding, backdoor-paths]
    lesson: confounding
    cases:
      - prompt: |
          In a model of who will cancel, the strongest predictor is having contacted support. A manager
          proposes hiding the support button, so that fewer people cancel. Does the model support that
          plan? Explain.
        answer: |
          No. Having trouble with the product makes people both contact support and cancel, which is the
          backdoor path support ← trouble → cancelling. Contact is therefore a good sign of who will
          leave, even if support itself helps to keep them. Hiding the button removes the sign and leaves
          the trouble, so more people could well cancel.
        points:
          - A common cause, such as trouble with the product, drives both
          - A variable can predict an outcome without causing it
          - Changing it leaves the common cause in place
      - prompt: |
          Year after year, disks that log many read warnings have been the likeliest to fail. An engineer
          wants to use the warnings to forecast how many spares to order. A colleague objects that wear
          causes both, so the link is confounded. Does the record support the engineer's plan? Explain.
        answer: |
          Yes. Wear is a common cause, so silencing the warnings would save no disks. But the engineer
          only wants to predict, and changes nothing about the warnings. A confounded link predicts well
          for as long as the process behind it stays the same.
        points:
          - The plan is sound, because it predicts failures and does not try to change them
          - Confounding matters when you act on the predictor to change the outcome
      - prompt: |
          Outages that senior engineers work on last three times as long as the others. A director
          proposes keeping senior engineers away from outages, to shorten them. Does the record support
          that plan? Explain.
        answer: |
          No. Severe outages both bring in senior engineers and take longer, which is the backdoor path
          senior ← severity → duration. The gap could appear even if they speed up every repair. To learn
          their effect, compare outages that were equally severe at the start, or assign engineers at random.
        points:
          - Severity is a common cause of who is called and of the duration
          - The true effect could be zero, or the opposite of the gap

  - id: crude-and-standardised
    type: parts
    tags: [simpsons-paradox, standardisation]
    lesson: standardising
    let:
      new_n: '[50 * integers(2, 6), 50 * integers(12, 19)]'
      old_n: '[50 * integers(12, 19), 50 * integers(2, 6)]'
      base: '[uniform(0.74, 0.85), uniform(0.35, 0.5)]'
      edge: pick([-1, 1]) * uniform(0.04, 0.1, 2)
      old_won: round(old_n * base)
      new_won: round(new_n * (base + edge))
      result: simpson(columns(new_won, new_n), columns(old_won, old_n))
      weights: (new_n + old_n) / sum(new_n + old_n)
      new_rates: 100 * new_won / new_n
      old_rates: 100 * old_won / old_n
      crude_gap: 100 * (result.crude[0] - result.crude[1])
      fair_gap: 100 * (result.standardised[0] - result.standardised[1])
    require:
      - crude_gap < -3
    data: [new_won, new_n, old_won, old_n]
    prompt: |
      Two support bots were sent different mixes of tickets. The columns are `new_won`, `new_n`,
      `old_won` and `old_n`.

      {{ table(["Easy", "Hard"], new_won, new_n, old_won, old_n, headers=["Tickets", "New solved", "New total", "Old solved", "Old total"]) }}
    parts:
      - id: crude
        type: numeric
        prompt: What is the gap in crude solve rates, new minus old, in percentage points?
        answer: crude_gap
        unit: percentage points
        decimals: 1
        mistakes:
          - name: stratum rates averaged
            answer: mean(new_rates - old_rates)
            why: That averages the two strata equally. A crude rate is all of a bot's solved tickets over all of its tickets.
      - id: standardised
        type: numeric
        prompt: What is that gap once both rates are standardised to the mix of all tickets, from both bots together?
        answer: fair_gap
        unit: percentage points
        decimals: 1
        tolerance: 0.15
        mistakes:
          - name: own mix for common mix
            answer: crude_gap
            why: That weights each bot by its own mix, which gives the crude rates again. Use one set of weights for both.
          - name: one group's mix for the whole
            answer: sum((new_rates - old_rates) * new_n) / sum(new_n)
            why: That standardises to the new bot's tickets. Weight by the tickets of both bots together.
      - id: verdict
        type: choice
        prompt: If difficulty is the only confounder, what do the figures suggest?
        shuffle: false
        choices:
          - text: The new bot is better, and the mix reverses the crude gap
            correct: fair_gap > 0
            follow: standardised > 0
            why: This holds when the standardised gap is positive though the crude one is negative.
          - text: The old bot is better, and the mix exaggerates the crude gap
            correct: fair_gap < 0
            follow: standardised < 0
            why: This holds when the standardised gap is negative too, but smaller.
          - text: The old bot is better, and by as much as the crude gap says
            why: The crude gap includes the new bot's handicap of harder tickets.
    hints:
      - For a crude rate, add up a bot's solved tickets and its totals before dividing.
      - The common weights are `(new_n + old_n) / sum(new_n + old_n)`. Apply them to each bot's two rates.
    solution: |
      The crude rates are {{ result.crude[0]:.2% }} (new) and {{ result.crude[1]:.2% }} (old), a gap of
      {{ crude_gap:.1f }} points.

      Of all {{ sum(new_n + old_n):,d }} tickets, {{ weights[0]:.1% }} are easy. Standardised, as
      percentages:

      - New: ${{ weights[0]:.4f }} \times {{ new_rates[0]:.2f }} + {{ weights[1]:.4f }} \times {{ new_rates[1]:.2f }} = {{ sum(round(weights, 4) * round(new_rates, 2)):.2f }}$
      - Old: ${{ weights[0]:.4f }} \times {{ old_rates[0]:.2f }} + {{ weights[1]:.4f }} \times {{ old_rates[1]:.2f }} = {{ sum(round(weights, 4) * round(old_rates, 2)):.2f }}$

      The gap is about {{ fair_gap:.1f }} points.
      {{ "The new bot wins on both kinds of ticket and loses in total, which is Simpson's paradox." if result.reversal else "The new bot loses on both kinds of ticket, but its harder mix made it look worse than it is." }}

  - id: read-the-groups
    type: choice
    tags: [simpsons-paradox, correlation]
    lesson: standardising
    let:
      within: pick([-1, 1])
      between: pick([-1, 1])
      u: linspace(-1, 1, 24)
      free_x: round(6 + 4 * u + uniform(-0.1, 0.1, 24), 1)
      paid_x: round(16 + 4 * u + uniform(-0.1, 0.1, 24), 1)
      free_y: round(50 - 20 * between + 13 * within * u + normal(0, 2, 24), 1)
      paid_y: round(50 + 20 * between + 13 * within * u + normal(0, 2, 24), 1)
      pooled: corr(concat(free_x, paid_x), concat(free_y, paid_y))
    require:
      - pooled * between > 0.5
    prompt: |
      Each point is an account on one of two plans. What is the sign of the correlation between emails
      and use within each plan, and with the plans pooled?

      {{ scatter(free_x, free_y, label="plan A", x_label="emails sent a month", y_label="hours of use") + scatter(paid_x, paid_y, label="plan B") }}
    shuffle: false
    choices:
      - text: Positive within each plan, positive when pooled
        correct: within > 0 and between > 0
        why: This needs each cluster to rise, and the right-hand one to sit higher.
      - text: Positive within each plan, negative when pooled
        correct: within > 0 and between < 0
        why: This needs each cluster to rise, but the right-hand one to sit lower.
      - text: Negative within each plan, positive when pooled
        correct: within < 0 and between > 0
        why: This needs each cluster to fall, but the right-hand one to sit higher.
      - text: Negative within each plan, negative when pooled
        correct: within < 0 and between < 0
        why: This needs each cluster to fall, and the right-hand one to sit lower.
    hints:
      - Follow one cluster from left to right. Then compare the centres of the two clusters.
    solution: |
      Within the plans, r is {{ corr(free_x, free_y):.2f }} and {{ corr(paid_x, paid_y):.2f }}. Pooled,
      it is {{ pooled:.2f }}, mostly because plan B gets more emails and has
      {{ "higher" if between > 0 else "lower" }} use.
      {{ "The signs agree here, but the pooled trend still mixes emails with plan." if within == between else "The sign reverses, which is Simpson's paradox for a trend." }}

  - id: split-or-pool
    type: choice
    tags: [simpsons-paradox, mediators]
    lesson: standardising
    shuffle: false
    choices:
      - text: The crude comparison, but not the standardised one
        correct: crude and not split
        why: This holds when the whole groups are comparable, and the treatment itself changes who is in each stratum.
      - text: The standardised comparison, but not the crude one
        correct: split and not crude
        why: This holds when the strata came first, and are the only common cause of treatment and outcome.
      - text: The crude comparison, and the standardised one too
        correct: crude and split
        why: This holds when the whole groups are comparable, and the strata were fixed before the treatment.
      - text: Not the crude comparison, nor the standardised one
        correct: not crude and not split
        why: This holds when there is a confounder that the strata do not capture.
    cases:
      - let: {crude: true, split: false}
        prompt: |
          In a large randomised test, a new home page leads many more users to open a product page. You
          can compare purchases overall, or standardise by whether a user opened one. Which gives the home
          page's total effect without bias?
        solution: The whole arms are comparable. The strata are formed after treatment, and moving users between them is how the page works.
      - let: {crude: false, split: true}
        prompt: |
          A router picks a translation model at random for each text, but is far likelier to pick the new
          one for long texts, which are harder. You can compare error rates overall, or standardise by
          whether a text is long. Which gives the new model's total effect without bias?
        solution: Length came first, and affects both the choice of model and the errors. Within each length the choice was random.
      - let: {crude: true, split: true}
        prompt: |
          In a large test, every user had the same 50% chance of getting a new checkout. Buying differs a
          lot between countries. You can compare purchases overall, or standardise by the country given at
          sign-up. Which gives the checkout's total effect without bias?
        solution: The coin ignored country, and the checkout cannot change it. The arms have nearly the same mix, so the two figures nearly agree.
      - let: {crude: false, split: false}
        prompt: |
          Users chose whether to join a study group. On phones and on desktops alike, the more motivated
          ones joined, and motivation helps people to pass. You can compare pass rates overall, or
          standardise by device. Which gives the group's total effect without bias?
        solution: Motivation confounds the comparison within each device as well as overall. Standardising deals only with the variable that defines the strata.
      - let: {crude: true, split: false}
        prompt: |
          A random half of a large fleet of servers got a new fan, which keeps many of them cool. Hot
          servers fail more. You can compare failures overall, or standardise by whether a server ran hot
          during the test. Which gives the fan's total effect without bias?
        solution: The fan works by keeping servers cool. Comparing hot with hot and cool with cool hides that benefit.

  - id: accuracy-fell
    type: open
    tags: [simpsons-paradox, standardisation]
    lesson: standardising
    cases:
      - prompt: |
          Since last quarter, a speech model's accuracy in production has risen in every language that it
          serves, yet its overall accuracy has fallen. Can a change in the mix of languages explain that?
          Say why, and what a standardised figure must show.
        answer: |
          Yes. Overall accuracy is an average of the languages weighted by their traffic, and the traffic
          has shifted towards languages in which the model is weaker. Averaging each quarter's accuracies
          with one fixed set of weights must show a rise, since every language rose.
        points:
          - The overall figure is weighted by the mix of traffic
          - The mix moved towards languages with lower accuracy
          - With the same weights for both quarters, accuracy rose
      - prompt: |
          Since last year, a courier's share of parcels delivered on time has fallen in towns and fallen
          in the countryside, where it is always lower. Yet its overall share has risen. Can a change in
          the mix of parcels explain that? Say why, and what a standardised figure must show.
        answer: |
          Yes. The overall share weights the two areas by their parcels, and more of the parcels now go to
          towns, where delivery is easier. With one fixed set of weights the share must have fallen, since
          it fell in both areas. The better headline hides a worse service.
        points:
          - The mix moved towards towns, which have the higher rate
          - With the same weights for both years, the share fell
      - prompt: |
          Since last month, a search engine's success rate has fallen from 80% to 74%. In both months, 60%
          of queries were short and 40% were long. A colleague blames Simpson's paradox. Can a change in
          the mix of lengths explain the fall? Say why, and what a figure standardised by length must show.
        answer: |
          No. The weights were the same in both months, so the crude rates are already standardised by
          length, and that figure also falls from 80% to 74%. The success rate must have fallen for short
          queries, for long ones, or for both.
        points:
          - The mix did not change, so the standardised figure shows the same fall
          - The rate fell in at least one of the two strata

  - id: shortlist-trade-off
    type: choice
    tags: [colliders, selection-bias]
    lesson: colliders
    shuffle: false
    choices:
      - text: A negative correlation
        correct: link == "negative"
        why: This appears when a high value of one variable lets a case in with a low value of the other.
      - text: A correlation near zero
        correct: link == "none"
        why: Independence survives when what one variable needs, for a case to be kept, does not depend on the other.
      - text: A positive correlation
        correct: link == "positive"
        why: This appears when a high value of one variable lets a case in only with a high value of the other.
    cases:
      - let: {link: '"negative"'}
        prompt: |
          Among applicants, coding and interview scores are independent. A firm hires those whose two
          scores add up to more than a high cut-off. What should you expect between the two scores, among
          its thousands of hires?
        solution: Being hired is a collider. Anyone hired with one low score must have a high other score.
      - let: {link: '"none"'}
        prompt: |
          Among all uploaded photos, sharpness and brightness are independent. A filter keeps the sharpest
          tenth, and ignores brightness. What should you expect between the two, among the thousands kept?
        solution: Being kept is an effect of sharpness alone, so it is not a collider between the two.
      - let: {link: '"positive"'}
        prompt: |
          Among proposed projects, cost and benefit are independent, and cover much the same range. A
          project is funded if its benefit exceeds its cost. What should you expect between cost and
          benefit, among the thousands funded?
        solution: Being funded is a collider. A costly project gets in only with a large benefit, so spending more seems to bring more.
      - let: {link: '"negative"'}
        prompt: |
          Among all orders, being late and being damaged are independent. A refund is given whenever
          either happens, and never otherwise. What should you expect between the two faults, among
          thousands of refunded orders?
        solution: The refund is a collider. A refunded order that was not late must have been damaged.
      - let: {link: '"none"'}
        prompt: |
          Among trained models, speed and accuracy are independent. A model ships if it passes a fixed
          bar for speed and also a fixed bar for accuracy. What should you expect between the two, among
          the thousands shipped?
        solution: Neither score can make up for the other. A shipped model's speed says nothing new about its accuracy, so this rule, unlike a cut-off on the total, creates no link.
      - let: {link: '"positive"'}
        prompt: |
          The memory that a job needs is independent of the memory that it is given. About half of all
          jobs need more than they are given, and crash without leaving a log. What should you expect
          between the two amounts, among the thousands logged?
        solution: Being logged is a collider. A hungry job appears only if it was given plenty, so the allocation looks wiser than it is.

  - id: block-the-backdoors
    type: choice
    tags: [backdoor-paths, mediators]
    lesson: colliders
    shuffle: false
    choices:
      - text: Adjust for {{ first }} alone
        correct: adjust == "first"
        why: This works when holding {{ first }} fixed blocks every backdoor path, and it is not a mediator or a collider.
      - text: Adjust for {{ second }} alone
        correct: adjust == "second"
        why: This works when holding {{ second }} fixed blocks every backdoor path, and it is not a mediator or a collider.
      - text: Adjust for both of them
        correct: adjust == "both"
        why: This works when the two together block every backdoor path, and neither is a mediator or a collider.
      - text: Adjust for neither of them
        correct: adjust == "neither"
        why: This works when no backdoor path is open to begin with.
      - text: Each of these leaves a bias
        correct: adjust == "impossible"
        why: This holds when an open backdoor path runs only through variables that were not recorded.
    cases:
      - let: {first: '"traffic"', second: '"adverts"', adjust: '"both"'}
        prompt: |
          You want the total effect of caching on sales. These are all the causal arrows:

          - caching → sales
          - traffic → caching, and traffic → sales
          - budget → caching, and budget → adverts → sales

          Budget was never recorded. What should you do about traffic and adverts?
        solution: Traffic blocks one backdoor path. Adverts blocks the other, caching ← budget → adverts → sales, so budget itself is not needed.
      - let: {first: '"plan"', second: '"activity"', adjust: '"first"'}
        prompt: |
          You want the total effect of a tutorial on renewal. These are all the causal arrows:

          - tutorial → activity → renewal
          - plan → tutorial, and plan → renewal

          What should you do about plan and activity?
        solution: Plan is a confounder, so adjust for it. Activity is a mediator, and holding it fixed blocks the effect that you want to measure.
      - let: {first: '"reviews"', second: '"season"', adjust: '"second"'}
        prompt: |
          You want the total effect of gift wrap on returns. These are all the causal arrows:

          - gift wrap → returns
          - gift wrap → reviews, and returns → reviews
          - season → gift wrap, and season → returns

          What should you do about reviews and season?
        solution: Season is a confounder, so adjust for it. Reviews are a collider, and adjusting for them opens a false path.
      - let: {first: '"load"', second: '"alerts"', adjust: '"neither"'}
        prompt: |
          You want the total effect of a patch on crashes. These are all the causal arrows:

          - patch → load → crashes
          - patch → alerts, and crashes → alerts

          What should you do about load and alerts?
        solution: No arrow enters the patch, so there is no backdoor path. Load is a mediator and alerts are a collider, so adjusting for either adds bias.
      - let: {first: '"team size"', second: '"deadlines"', adjust: '"impossible"'}
        prompt: |
          You want the total effect of testing on bugs. These are all the causal arrows:

          - testing → bugs
          - team size → testing, and team size → bugs
          - deadlines → testing
          - skill → testing, and skill → bugs

          Skill was never recorded. What should you do about team size and deadlines?
        solution: Team size blocks one backdoor path, but testing ← skill → bugs has no recorded variable on it. It stays open whatever you adjust for.

  - id: adjust-for-everything
    type: open
    tags: [colliders, mediators]
    lesson: colliders
    cases:
      - prompt: |
          To estimate the total effect of a tutorial for new users on renewal, a colleague adjusts for
          every recorded column, including activity after the tutorial. "More controls can only reduce
          bias." Is adjusting for that activity sound? Give every reason that applies.
        answer: |
          No. Later activity may be a mediator: if the tutorial works by making people more active,
          holding activity fixed removes that part of its effect. It may also be a collider, caused both
          by the tutorial and by unrecorded enthusiasm that drives renewal, and adjusting for it then
          opens a false path.
        points:
          - Adjusting for a mediator removes part of the real effect
          - Adjusting for a collider creates an association that is not causal
      - prompt: |
          To estimate the total effect of a tutorial for new users on renewal, a colleague adjusts for the
          plan that each had bought beforehand. Dearer plans promote the tutorial more, and also renew
          more. A reviewer warns that controls can add bias. Is adjusting for the plan sound? Give every
          reason that applies.
        answer: |
          Yes. The plan is a common cause, and adjusting for it blocks the backdoor path
          tutorial ← plan → renewal. It was fixed before the tutorial, so it cannot be a mediator or an
          effect of the tutorial. Other confounders may remain, but leaving this one out keeps its path open.
        points:
          - The plan is a confounder, so adjusting for it blocks a backdoor path
          - It came before the tutorial, so it carries none of the tutorial's effect
      - prompt: |
          A randomised test of a pop-up measures spending. The pop-up makes more people answer a survey,
          and so does loyalty, which is unrecorded and raises spending. An analyst compares the arms only
          among those who answered. Is that sound? Give every reason that applies.
        answer: |
          No. Answering is a collider, in pop-up → survey ← loyalty → spending, and keeping only those who
          answered opens that path. Those who answered without the pop-up tend to be more loyal, so the
          groups are no longer comparable. Compare the whole arms, as they were randomised.
        points:
          - Answering is a common effect of the treatment and of loyalty
          - Selecting on it makes the arms differ in loyalty, despite the randomisation

  - id: hidden-judgement
    type: choice
    tags: [ignorability]
    lesson: assumptions
    shuffle: false
    choices:
      - text: Ignorability fails, and the treatment looks less helpful than it is
        correct: bias == "down"
        why: This happens when, within each stratum, the treated had worse prospects anyway.
      - text: Ignorability fails, and the treatment looks more helpful than it is
        correct: bias == "up"
        why: This happens when, within each stratum, the treated had better prospects anyway.
      - text: Ignorability holds, and the treatment looks as helpful as it is
        correct: bias == "none"
        why: This holds when whatever decided the treatment within each stratum has no bearing of its own on the outcome.
    cases:
      - let: {bias: '"down"'}
        prompt: |
          Sales staff gave discounts to customers who sounded likely to leave. Their ear for this is good,
          but the impression was never recorded. You compare renewal with and without a discount, within
          each plan and region. What should you expect?
        solution: Within each stratum, discounted customers were already likelier to leave. That handicap is charged to the discount.
      - let: {bias: '"none"'}
        prompt: |
          A script gave a discount to a random 60% of customers flagged as likely to leave, and to a random
          10% of the rest. The flag was recorded. You compare renewal with and without a discount, within
          each value of the flag. What should you expect?
        solution: The discounts went mostly to customers with poor prospects, but only through the recorded flag. Within each stratum, chance alone decided.
      - let: {bias: '"up"'}
        prompt: |
          Managers gave coaching to the staff who struck them as most promising. They judge this well, but
          wrote nothing down. You compare later sales with and without coaching, within each grade and
          office. What should you expect?
        solution: Within each stratum, the coached staff were going to sell more anyway. Coaching gets the credit.
      - let: {bias: '"down"'}
        prompt: |
          Technicians gave an extra service to machines that rattled, which is an early sign of failure.
          The rattles were not logged. You compare the hours run without a failure, with and without the
          service, within each model and age. What should you expect?
        solution: The serviced machines were in worse health than others of their model and age, so the service looks weaker than it is.
      - let: {bias: '"none"'}
        prompt: |
          Within each plan, new customers got a welcome call if a phone line happened to be free. That was
          never recorded, and has nothing to do with the customer or with anything else that they receive.
          You compare renewal with and without a call, within each plan. What should you expect?
        solution: An unrecorded cause of the treatment does harm only if it is also related to the outcome. This one acts like a coin.
      - let: {bias: '"up"'}
        prompt: |
          A loan firm sent payment reminders to everyone except borrowers whose phones had been cut off,
          which often signals money trouble. Your data do not show the phones. You compare repayment with
          and without a reminder, within each size of loan. What should you expect?
        solution: The untreated borrowers had worse prospects anyway, which makes the reminded ones look good by comparison.

  - id: effect-with-overlap
    type: parts
    tags: [positivity, standardisation]
    lesson: assumptions
    let:
      names: '["Small", "Medium", "Large"]'
      gap: integers(0, 3)
      all_called: pick([true, false])
      usable: arange(3) != gap
      sizes: '[100 * integers(24, 40), 100 * integers(12, 20), 100 * integers(4, 9)]'
      called: where(usable, round(sizes * uniform(0.25, 0.75, 3), -2), sizes if all_called else 0)
      uncalled: sizes - called
      rate_uncalled: '[integers(45, 56), integers(58, 68), integers(70, 80)]'
      effects: shuffle([integers(1, 4), integers(6, 9), integers(11, 15)])
      rate_called: rate_uncalled + effects
      shown_called: where(called > 0, [text(rate_called[0]) + "%", text(rate_called[1]) + "%", text(rate_called[2]) + "%"], "n/a")
      shown_uncalled: where(uncalled > 0, [text(rate_uncalled[0]) + "%", text(rate_uncalled[1]) + "%", text(rate_uncalled[2]) + "%"], "n/a")
      n: sizes[usable]
      d: effects[usable]
      effect: sum(n * d) / sum(n)
      renewed_called: where(called > 0, rate_called, 0 / 0)
      renewed_uncalled: where(uncalled > 0, rate_uncalled, 0 / 0)
    data: [called, renewed_called, uncalled, renewed_uncalled]
    prompt: |
      Some customers were called before their renewal date. Assume that size is the only confounder.

      {{ table(names, called, shown_called, uncalled, shown_uncalled, headers=["Size", "Called", "of whom renewed", "Not called", "of whom renewed"]) }}
    parts:
      - id: average
        type: numeric
        prompt: |
          Keep only the sizes in which a call's effect can be estimated. Averaged over all customers of
          those sizes, called or not, by how many percentage points does a call raise renewal?
        answer: effect
        unit: percentage points
        decimals: 1
        mistakes:
          - name: strata weighted equally
            answer: mean(d)
            why: That weights the two sizes equally. Weight each by its number of customers.
          - name: crude for standardised
            answer: sum((called * rate_called)[usable]) / sum(called[usable]) - sum((uncalled * rate_uncalled)[usable]) / sum(uncalled[usable])
            why: That pools the two sizes before comparing, which lets size confound the result. Compare within each first.
          - name: empty stratum counted as no effect
            answer: sum(n * d) / sum(sizes)
            why: That counts the effect in the remaining size as zero. It is unknown, so leave those customers out of the weights.
      - id: assumption
        type: choice
        prompt: '{{ twist }} Which assumption does that break?'
        shuffle: false
        choices:
          - text: Positivity
            correct: broken == "positivity"
            why: It fails when some kind of customer has no chance of a call, or no chance of going without.
          - text: Ignorability
            correct: broken == "ignorability"
            why: It fails when, within a size, the customers who were called had different prospects anyway.
          - text: Absence of interference
            correct: broken == "interference"
            why: It fails when a call to one customer changes whether another renews.
    hints:
      - A size tells you about the effect only if it has customers on both sides.
      - Take the difference within each such size, and weight it by all the customers of that size.
    solution: |
      {{ "Every" if all_called else "No" }} {{ ["small", "medium", "large"][gap] }} customer was called,
      so positivity fails there and that row holds no comparison. The other sizes show effects of
      {{ d[0] }} and {{ d[1] }} points, among {{ n[0]:,d }} and {{ n[1]:,d }} customers:

      $$\frac{{{ n[0] }} \times {{ d[0] }} + {{ n[1] }} \times {{ d[1] }}}{{{ sum(n) }}} = {{ effect:.1f }}$$

      That estimate covers {{ sum(n) / sum(sizes):.0% }} of the customers, and says nothing about the rest.

      {{ moral }}
    cases:
      - let:
          broken: '"positivity"'
          twist: '"Now suppose that you want the effect for just those customers who have no phone number on file, so that staff could never call them."'
          moral: '"Customers with no phone number have no chance of a call, which is another failure of positivity."'
      - let:
          broken: '"ignorability"'
          twist: '"Now suppose that staff could call anyone, but leaned towards customers whose unrecorded complaints showed that they might leave."'
          moral: '"Unrecorded complaints that sway both the call and the renewal are a second confounder, so ignorability fails."'
      - let:
          broken: '"interference"'
          twist: '"Now suppose that the customers who were called often went on to persuade uncalled ones to renew."'
          moral: '"If called customers persuade uncalled ones, the groups interfere, and the gap understates what calls do."'

  - id: always-reviewed
    type: choice
    tags: [positivity]
    lesson: assumptions
    shuffle: false
    choices:
      - text: An extrapolation, since such cases are never left untreated
        correct: lacking == "untreated"
        why: Positivity fails when a rule forces the treatment on such cases. More logs under the same rule do not help.
      - text: An extrapolation, since such cases are never given the treatment
        correct: lacking == "treated"
        why: Positivity fails when a rule keeps the treatment from such cases. More logs under the same rule do not help.
      - text: A direct estimate, since such cases are found on both sides
        correct: lacking == "neither"
        why: Positivity needs some chance of each treatment among the cases asked about. The chances need not be equal.
    cases:
      - let: {lacking: '"untreated"'}
        prompt: |
          Every payment with a risk score above 0.8 is sent for manual review. Below 0.8, a random tenth
          are. You want the effect of review on losses for payments scoring above 0.9. What can a year of
          logs give you?
        solution: No payment above 0.9 went without review. The random tenth measures the effect for lower scores, which may be quite different.
      - let: {lacking: '"neither"'}
        prompt: |
          A loyalty bonus goes to all of a million members, except a random 2% who are held back. Guests
          never get it. You want its effect on members' spending. What can a year of logs give you?
        solution: The 20,000 members who were held back are a fair comparison. Positivity fails for guests, but the question is not about them.
      - let: {lacking: '"treated"'}
        prompt: |
          A coupon goes to a random half of accounts once they are 90 days old. You want its effect on the
          spending of accounts in their first month. What can a year of logs give you?
        solution: No account gets the coupon in its first month. Any figure for them assumes that they respond like older accounts.
      - let: {lacking: '"untreated"'}
        prompt: |
          Priority support is automatic for large customers in Europe, and goes to a random third of all
          other customers. So each size, and each region, has customers with and without it. You want its
          effect on renewal for large European customers. What can a year of logs give you?
        solution: Positivity must hold for the combination of traits, not just for each trait alone. Every large European customer was treated.
      - let: {lacking: '"neither"'}
        prompt: |
          Every upload over 100 MB is compressed, and none under 1 MB is. In between, a random quarter are.
          Thousands of each size arrive daily. You want the effect of compression on failures for uploads
          of 10 to 20 MB. What can a year of logs give you?
        solution: Positivity fails at both ends, but uploads of 10 to 20 MB have a real chance of each treatment.
      - let: {lacking: '"treated"'}
        prompt: |
          A new video format is used for a random 90% of plays, but only on devices made in the last five
          years. You want its effect on stalls for devices that are eight years old. What can a year of
          logs give you?
        solution: The format is common overall, but no device of that age ever received it.

  - id: checking-ignorability
    type: choice
    tags: [ignorability]
    lesson: assumptions
    shuffle: false
    choices:
      - text: It is known to hold, from how the treatment was assigned
        correct: status == "holds"
        why: This needs chance alone to decide the treatment within each of the groups that you compare.
      - text: It is an assumption, which these facts leave unsettled
        correct: status == "open"
        why: This is the position when you do not know all that decided the treatment. No check on the recorded data can confirm it.
      - text: It is known to fail, from how the treatment was assigned
        correct: status == "fails"
        why: This holds when something known to affect both the treatment and the outcome is left out of the adjustment.
    cases:
      - let: {status: '"open"'}
        prompt: |
          You match each user who adopted a feature with a non-adopter who is alike on 40 recorded traits.
          The matched groups agree closely on all 40. Nobody knows what else leads people to adopt it.
          Where does ignorability stand for this comparison?
        solution: Balance can be checked only on what was recorded. The 40 traits may or may not cover every common cause.
      - let: {status: '"holds"'}
        prompt: |
          A script gave a free trial to a random 70% of students and a random 20% of other users. Students
          spend much less. You compare spending among students and among others separately, and have no
          other traits on record. Where does ignorability stand for this comparison?
        solution: Within each group a random draw decided, so no other trait needs to be recorded.
      - let: {status: '"fails"'}
        prompt: |
          A script gave faster shipping to a random 80% of city orders and a random 10% of rural ones.
          Rural customers reorder less, whatever the shipping. You compare reordering across all orders
          together, without adjusting. Where does ignorability stand for this comparison?
        solution: The draw was random only within each area. Pooled, the treated orders are mostly from cities, and had better prospects anyway.
      - let: {status: '"open"'}
        prompt: |
          Within each company size, customers who use your API renew more often. The gap has
          $p < 0.0001$, and has appeared in each of eight quarters. You do not know why some customers use
          the API. Where does ignorability stand for this comparison?
        solution: Significance and repetition speak against chance. A hidden confounder gives significant, repeatable gaps just as a real effect does.
      - let: {status: '"holds"'}
        prompt: |
          Keen users applied for early access, and a lottery gave places to half of the applicants. You
          compare later use between the applicants who won and the applicants who lost. Where does
          ignorability stand for this comparison?
        solution: Applicants are unlike other users, but among them only the lottery decided. The result speaks for applicants.
      - let: {status: '"fails"'}
        prompt: |
          Tutors say that they offered extra lessons to pupils who seemed lost in class, which was not
          recorded. Without help, such pupils score lower than others with the same past marks. You compare
          exam scores between groups that are closely matched on past marks. Where does ignorability stand
          for this comparison?
        solution: Seeming lost affected both the treatment and the outcome, and matching on past marks does not remove it.
