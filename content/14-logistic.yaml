bank: logistic
title: Logistic regression

lessons:
  - id: odds
    title: Odds and odds ratios
    needs: [tests/two-rates, describing/two-way-tables]
    let:
      old: integers(30, 46)
      new: integers(62, 79)
      both: compare_odds(old, 100, new, 100)
    text: |
      The **odds** of an event are its probability divided by the probability that it does not happen.
      A probability of 0.8 gives odds of 4: four successes for each failure.

      $$\text{odds} = \frac{p}{1 - p} \qquad p = \frac{\text{odds}}{1 + \text{odds}}$$

      The **log-odds** are the natural logarithm of the odds. They are 0 at a probability of a half,
      negative below it and positive above it, with no limit either way. In the scratchpad, `logit(p)`
      gives the log-odds, and `logistic(x)` turns them back into a probability.

      Two groups can be compared by their **odds ratio**, one group's odds over the other's, or by their
      **risk ratio**, one probability over the other. Both are 1 when the groups are alike.

      ## Worked example

      Of 100 users with no tutorial, {{ old }} finish setting up. Of 100 with one, {{ new }} do.

      1. With no tutorial, the odds are ${{ old }}/{{ 100 - old }} = {{ both.odds1:.4f }}$.
      2. With one, they are ${{ new }}/{{ 100 - new }} = {{ both.odds2:.4f }}$.
      3. The second over the first is the odds ratio, {{ both.odds_ratio:.2f }}.
      4. The risk ratio is only ${{ new }}/{{ old }} = {{ both.risk_ratio:.2f }}$.

      To apply an odds ratio to a probability, turn the probability into odds, multiply, and turn back.

      ## The usual mistake

      An odds ratio of 3 is often reported as "three times as likely". That is close only when the
      event is rare in both groups, so that $1 - p$ is near 1. It takes 1% to 2.9%, but 50% to 75%.
      Whenever two groups differ, their odds ratio is further from 1 than their risk ratio.

      ## In Python

      ```python
      from scipy.stats import contingency

      # The rows are tutorial and none. The columns are finished and not.
      counts = [[{{ new }}, {{ 100 - new }}], [{{ old }}, {{ 100 - old }}]]
      odds = contingency.odds_ratio(counts, kind="sample")
      risk = contingency.relative_risk({{ new }}, 100, {{ old }}, 100)
      print(odds.statistic)  # {{ both.odds_ratio:.2f }}
      print(risk.relative_risk)  # {{ both.risk_ratio:.2f }}
      ```

  - id: coefficients
    title: Reading a logistic model
    needs: [odds, regression/coefficient-errors, estimators/likelihood]
    let:
      left: '[integers(4, 9), integers(9, 14), integers(15, 21), integers(24, 31)]'
      tickets: repeat([0, 1, 2, 3], 50)
      churned: arange(200) % 50 < repeat(left, 50)
      fit: logistic_model("churned ~ tickets", frame(tickets=tickets, churned=where(churned, 1, 0)))
      at_two: fit.coef[0] + 2 * fit.coef[1]
    text: |
      A straight line fitted to a yes-or-no outcome can predict probabilities below 0 or above 1.
      **Logistic regression** makes the log-odds a straight line instead, and fits it by maximum
      likelihood:

      $$\log\frac{p}{1 - p} = b_0 + b_1 x$$

      The **intercept** $b_0$ is the log-odds at $x = 0$. Each further unit of $x$ adds $b_1$ to the
      log-odds, so it multiplies the odds by $e^{b_1}$, and $k$ units multiply them by $e^{k b_1}$. With
      several predictors, that compares cases that are equal on the others. It is an association, and
      need not be a cause.

      Software prints each coefficient with its SE, and $z$, which is the coefficient over its SE. The
      p-value tests a coefficient of 0, which is an odds ratio of 1.

      ## Worked example

      Four groups of fifty customers filed 0, 1, 2 and 3 support tickets each. In that order, the
      numbers who left were {{ left }}.

      {{ show_coefficients(fit) }}

      1. Each ticket multiplies the odds of leaving by `exp({{ fit.coef[1]:.4f }})`, or
         {{ fit.odds_ratios[1]:.2f }}.
      2. The coefficient ± 1.96 SE runs from {{ fit.ci[1][0]:.3f }} to {{ fit.ci[1][1]:.3f }}. Taking
         `exp` of both ends gives the odds ratio's 95% interval, {{ fit.odds_ratio_ci[1][0]:.2f }} to
         {{ fit.odds_ratio_ci[1][1]:.2f }}.
      3. At two tickets the log-odds are ${{ fit.coef[0]:.4f }} + 2 \times {{ fit.coef[1]:.4f }}$, or
         about {{ at_two:.2f }}.
      4. The probability is $1/(1 + e^{-\text{log-odds}})$, which is {{ logistic(at_two):.2f }}.

      ## The usual mistake

      A coefficient is not a change in probability. Adding 0.4 to the log-odds takes 50% to 60%, but 2%
      to only 3%. Nor does its size show how much a predictor matters, since it depends on the unit:
      a coefficient per hour is 60 times the same one per minute.

      ## In Python

      ```python
      import numpy as np
      import statsmodels.api as sm

      tickets = np.repeat([0, 1, 2, 3], 50)
      left = np.concatenate([np.arange(50) < k for k in [{{ left }}]])

      # Unlike this, scikit-learn's model has a ridge penalty by default.
      fit = sm.Logit(left, sm.add_constant(tickets)).fit(disp=False)
      print(np.exp(fit.params[1]))  # {{ fit.odds_ratios[1]:.2f }}
      print(np.exp(fit.conf_int()[1]))  # {{ fit.odds_ratio_ci[1][0]:.2f }} to {{ fit.odds_ratio_ci[1][1]:.2f }}
      print(fit.predict([[1, 2]]))  # {{ logistic(at_two):.2f }}
      ```

  - id: categories
    title: Categories and interactions
    needs: [coefficients, groups/two-factors]
    let:
      won: '[integers(16, 23), integers(38, 46), integers(28, 34), integers(35, 41)]'
      visits: frame(mobile=repeat([0, 0, 1, 1], 100), coupon=repeat([0, 1, 0, 1], 100), bought=where(arange(400) % 100 < repeat(won, 100), 1, 0))
      fit: logistic_model("bought ~ coupon * mobile", visits)
      b: fit.coef
    text: |
      A category enters a model through **indicators**, columns that are 1 for one level and 0
      otherwise. One level, the **baseline**, gets no column. Each other level's coefficient is its
      log-odds minus the baseline's, so to compare two of those levels, subtract their coefficients. In
      an unpenalised model, a new baseline changes the coefficients and leaves every prediction alone.

      An **interaction** is the product of two predictors, printed as `coupon:mobile`. It lets one
      predictor's odds ratio depend on the other:

      $$\text{log-odds} = b_0 + b_1\,\text{coupon} + b_2\,\text{mobile} + b_3\,\text{coupon} \times \text{mobile}$$

      A coupon adds $b_1$ where mobile is 0, and $b_1 + b_3$ where it is 1. So $e^{b_3}$ is a ratio of
      two odds ratios. With no interaction the odds ratio is the same in both groups, though the change
      in probability can still differ.

      ## Worked example

      Desktop is the baseline. Of 100 desktop visitors with no coupon and 100 with one, {{ won[0] }} and
      {{ won[1] }} bought. On mobile, {{ won[2] }} and {{ won[3] }} did.

      {{ show_coefficients(fit) }}

      1. On desktop, the coupon's odds ratio is `exp({{ b[1]:.4f }})`, or {{ exp(b[1]):.2f }}.
      2. On mobile, add the interaction first. The sum is {{ b[1] + b[3]:.3f }}, so the odds ratio is
         {{ exp(b[1] + b[3]):.2f }}.
      3. To ask whether those two differ, read the interaction's own p-value, {{ fit.p[3]:.3f }}.

      ## The usual mistake

      Beside an interaction, the `coupon` row is often read as the average effect of a coupon. It
      describes only the baseline, desktop. It is also wrong to infer that two groups differ because
      the effect is significant in one and not in the other. Test the interaction.

      ## In Python

      ```python
      import numpy as np
      import pandas as pd
      import statsmodels.formula.api as smf

      bought = np.concatenate([np.arange(100) < k for k in [{{ won }}]])
      visits = pd.DataFrame({
          "mobile": np.repeat([0, 0, 1, 1], 100),
          "coupon": np.repeat([0, 1, 0, 1], 100),
          "bought": bought.astype(int),
      })
      b = smf.logit("bought ~ coupon * mobile", visits).fit(disp=0).params
      print(np.exp(b["coupon"]))  # {{ exp(b[1]):.2f }}
      print(np.exp(b["coupon"] + b["coupon:mobile"]))  # {{ exp(b[1] + b[3]):.2f }}
      ```

  - id: lab-threshold
    title: 'Lab: a threshold and its costs'
    needs: [coefficients, metrics/confusion, metrics/calibration, probability/expected-value]
    seed: 1
    knobs:
      threshold: {values: [0.05, 0.1, 0.2, 0.3, 0.5, 0.8], default: 0.5, label: Threshold}
      miss_cost: {values: [0.25, 1, 4, 9, 19], default: 4, label: Cost of a miss}
      base_rate: {values: [0.02, 0.1, 0.3], default: 0.1, label: Share of fraud}
      inflation: {values: [1, 4], default: 1, label: Odds overstated by a factor of}
    let:
      fraud: binomial(1, base_rate, 20000)
      signal: normal(2 * fraud, 1)
      score: logistic(logit(base_rate) + 2 * signal - 2 + log(inflation))
      curve: threshold_costs(fraud, score, fp_cost=1, fn_cost=miss_cost)
      yours: classification(fraud, score >= threshold)
      cost: yours.fp + miss_cost * yours.fn
      ruled: classification(fraud, score >= curve.break_even)
      ruled_cost: ruled.fp + miss_cost * ruled.fn
    text: |
      A model gives a probability, and you must act. A **threshold** is the score at or above which you
      flag a case. Lowering it trades **misses** (false negatives) for **false alarms** (false
      positives), and the best trade depends on what each costs.

      Suppose that a right decision costs nothing, and a case is positive with probability $p$. Flagging
      it costs $(1 - p)\,C_{FP}$ on average, and passing it costs $p\,C_{FN}$. The two are equal at the
      **break-even** threshold:

      $$p = \frac{C_{FP}}{C_{FP} + C_{FN}}$$

      Only the ratio of the costs matters. The base rate does not appear, because a calibrated
      probability already includes it. If the scores are not calibrated, recalibrate them, or total the
      cost at each threshold on validation data. Then report the cost on separate test data.

      ## Worked example

      Of 20,000 payments, {{ sum(fraud):,d }} are fraud. A false alarm costs 1, and a miss costs
      {{ miss_cost }}. The scores are {{ "calibrated" if inflation == 1 else "too high" }}.

      1. A threshold of {{ threshold }} gives {{ yours.fp:,d }} false alarms and {{ yours.fn:,d }} misses.
      2. They cost ${{ yours.fp }} + {{ miss_cost }} \times {{ yours.fn }} = {{ cost }}$.
      3. The break-even threshold is $1/(1 + {{ miss_cost }}) = {{ curve.break_even:.2f }}$. It gives
         {{ ruled.fp:,d }} false alarms and {{ ruled.fn:,d }} misses, which cost {{ ruled_cost }}.
      4. On these payments, the cheapest of the thresholds plotted is
         {{ curve.thresholds[argmin(curve.cost)]:.2f }}. Where the curve is flat, luck can move it.

      {{ line(curve.thresholds, curve.cost, x_label="threshold", y_label="total cost") + scatter([threshold], [cost], label="yours") + rule(x=curve.break_even, label="break-even") }}

      Try these:

      - Raise the cost of a miss. Which way does the cheapest threshold move?
      - Change the share of fraud. Does the break-even threshold stay near the bottom of the curve?
      - Overstate the odds, as training on oversampled fraud does. Does the formula still work?

      ## The usual mistake

      A library's `predict` cuts at 0.5, and that is often left as it is. For calibrated scores it gives
      the fewest errors on average, so it is the cheapest only when both errors cost the same.

      ## In Python

      ```python
      import numpy as np
      from scipy.special import expit, logit
      from sklearn.metrics import confusion_matrix

      rng = np.random.default_rng(0)
      fraud = rng.random(20_000) < {{ base_rate }}
      signal = rng.normal(2 * fraud, 1)
      score = expit(logit({{ base_rate }}) + 2 * signal - 2 + np.log({{ inflation }}))

      tn, fp, fn, tp = confusion_matrix(fraud, score >= {{ threshold }}).ravel()
      print(fp + {{ miss_cost }} * fn)  # about {{ cost:.0f }} ± {{ 4 * sqrt(2 * (yours.fp + miss_cost^2 * yours.fn)):.0f }}
      print(1 / (1 + {{ miss_cost }}))  # {{ curve.break_even:.2f }}
      ```

  - id: precision-recall
    title: Precision–recall curves
    needs: [metrics/confusion, metrics/scores, probability/bayes-rule]
    let:
      y: concat(1, shuffle([1, 1, 0, 0, 0]), shuffle([1, 0, 0]), 0)
      ranks: arange(1, 11)
      precisions: cumsum(y) / ranks
      curve: precision_recall(y, 11 - ranks)
    text: |
      Each threshold gives a **precision**, the share of flagged cases that are positive, and a
      **recall**, the share of positives that are flagged. The **precision–recall curve** plots them for
      every threshold. As the threshold falls, recall cannot fall. Precision tends to, but it can rise
      when the next case flagged is a positive.

      **Average precision** (AP) sums up the curve. With no tied scores, go down the ranking, note the
      precision at each positive, and average those. On a large test set, random scores get an AP near
      the **base rate**, the share of positives, and an AUC near 0.5.

      Recall is computed within the positives, and the **false-positive rate** (FPR) within the
      negatives. So those two, and the AUC, do not depend on the mix of classes. Precision does. With
      a base rate $b$:

      $$\text{precision} = \frac{b \times \text{recall}}{b \times \text{recall} + (1 - b) \times \text{FPR}}$$

      ## Worked example

      From the highest score to the lowest, ten cases have the labels {{ y }}.

      1. The four positives stand at ranks {{ ranks[y == 1] }}.
      2. Flagging down to each gives precisions of {{ round(precisions[y == 1], 3) }}.
      3. Their mean is the AP, {{ curve.average_precision:.2f }}. The base rate is 0.4.

      {{ line(cumsum(y) / 4, precisions, x_label="recall", y_label="precision", y_limits=[0, 1]) + rule(y=0.4, label="base rate") }}

      ## The usual mistake

      Precision is often measured on a balanced test set and promised for live traffic. A recall of 90%
      and an FPR of 10% give a precision of 90% when half of the cases are positive. When 1% are, the
      same model gives 8%, because the negatives now supply far more of the flags.

      ## In Python

      ```python
      import numpy as np
      from sklearn import metrics

      y = np.array([{{ y }}])
      score = np.linspace(0.95, 0.05, 10)
      precision, recall, _ = metrics.precision_recall_curve(y, score)
      print(precision[recall >= 0.75].max())  # {{ max(precisions[cumsum(y) >= 3]):.2f }}
      print(metrics.average_precision_score(y, score))  # {{ curve.average_precision:.2f }}
      ```

  - id: auc-interval
    title: An interval for the AUC
    needs: [metrics/scores, bootstrap/percentile, bootstrap/two-groups]
    let:
      positives: round(normal(60, 15, 20))
      negatives: round(normal(45, 15, 30))
      y: repeat([1, 0], [20, 30])
      score: concat(positives, negatives)
      boot: bootstrap_auc(y, score, resamples=4000)
    text: |
      The AUC is the chance that a random positive outscores a random negative. A test set only
      estimates it, and the bootstrap shows how well. Draw test cases with replacement, each with its
      own label and score, and compute the AUC of each resample. The middle 95% of those is the
      percentile interval.

      Resample whatever was sampled independently: if each patient gave several scans, draw whole
      patients. To compare two models on one test set, score both on the same resample and take the
      difference.

      The model is held fixed. So the interval covers the luck of the test set, and says nothing about
      retraining or about a change in the traffic.

      ## Worked example

      A test set has 20 positives and 30 negatives.

      1. The positive scores higher in {{ boot.estimate:.1% }} of the 600 pairs, with a tie counted as
         a half. So the AUC is {{ boot.estimate:.3f }}.
      2. The AUCs of 4,000 resamples have an SD of {{ boot.se:.3f }}, which is the standard error.
      3. Their 2.5th and 97.5th percentiles are {{ boot.ci[0]:.2f }} and {{ boot.ci[1]:.2f }}.

      In the scratchpad, put each resample's labels in order of score. If no two cases have the same
      score, each positive beats just the negatives before it, which `cumsum` counts. For $n$ cases:

      ```text
      ordered = y[argsort(score)]
      s = ordered[sort(resample(arange(n), 2000))]
      areas = sum(s * cumsum(1 - s)) / (sum(s) * sum(1 - s))
      quantile(areas, [0.025, 0.975])
      ```

      ## The usual mistake

      A huge test set seems to promise a narrow interval, but the rarer class usually sets the width.
      With 25 positives among 100,000 cases, more negatives barely help. Label more positives.

      ## In Python

      ```python
      import numpy as np
      from sklearn.metrics import roc_auc_score

      positives = [{{ positives }}]
      negatives = [{{ negatives }}]
      score = np.array(positives + negatives)
      y = np.repeat([1, 0], [20, 30])
      print(roc_auc_score(y, score))  # {{ boot.estimate:.3f }}

      resamples = np.random.default_rng(0).integers(50, size=(1000, 50))
      areas = [roc_auc_score(y[i], score[i]) for i in resamples]
      ends = np.quantile(areas, [0.025, 0.975])
      print(ends)  # about {{ boot.ci[0]:.2f }} to {{ boot.ci[1]:.2f }} ± 0.04
      ```

questions:
  - id: three-scales
    type: numeric
    tags: [odds]
    lesson: odds
    decimals: 3
    hints:
      - The odds are $p/(1 - p)$, and the log-odds are their natural logarithm.
    cases:
      - let: {p: 'integers(55, 91) / 100'}
        prompt: A build passes with probability {{ p }}. What are the odds that it passes, as one number?
        answer: p / (1 - p)
        mistakes:
          - {name: odds against, answer: (1 - p) / p, why: Those are the odds that it fails.}
        solution: The odds are ${{ p }}/{{ 1 - p }} = {{ p / (1 - p):.3f }}$ passes for each failure.
      - let: {odds: 'integers(15, 80) / 100'}
        prompt: The odds that a trial user pays are {{ odds }}. What is the probability?
        answer: odds / (1 + odds)
        mistakes:
          - {name: odds for probability, answer: odds, why: The odds compare payers with non-payers. A probability compares them with everyone.}
        solution: The probability is ${{ odds }}/(1 + {{ odds }}) = {{ odds / (1 + odds):.3f }}$.
      - let: {x: '-integers(4, 26) / 10'}
        prompt: A model gives a message log-odds of {{ x }} of being spam. What is the probability?
        answer: logistic(x)
        mistakes:
          - {name: odds for probability, answer: exp(x), why: Those are the odds. Divide them by 1 plus the odds.}
        solution: The odds are `exp({{ x }})`, or {{ exp(x):.4f }}. Dividing by 1 plus the odds gives {{ logistic(x):.3f }}.
      - let: {p: 'integers(12, 43) / 100'}
        prompt: A loan is repaid late with probability {{ p }}. What are the log-odds of that?
        answer: logit(p)
        mistakes:
          - {name: log of the probability, answer: log(p), why: That is the logarithm of the probability. Turn it into odds first.}
          - {name: base 10, answer: log10(p / (1 - p)), why: Log-odds use the natural logarithm.}
        solution: The odds are ${{ p }}/{{ 1 - p }} = {{ p / (1 - p):.4f }}$, and their natural logarithm is {{ logit(p):.3f }}.

  - id: ratios-from-counts
    type: parts
    tags: [odds]
    lesson: odds
    let:
      n: 10 * integers(20, 60, 2)
      renewed: round(n * shuffle([uniform(0.3, 0.45), uniform(0.55, 0.75)]))
      both: compare_odds(renewed[0], n[0], renewed[1], n[1])
    prompt: |
      Compare the new plan with the old one, as new over old.

      {{ table(["Old", "New"], renewed, n - renewed, headers=["Plan", "Renewed", "Left"]) }}
    parts:
      - {id: odds, type: numeric, prompt: 'What is the odds ratio for renewing?', answer: both.odds_ratio}
      - {id: risk, type: numeric, prompt: 'What is the risk ratio for renewing?', answer: both.risk_ratio}
    hints:
      - Odds divide by those who left. A probability divides by everyone on the plan.
    solution: |
      The odds are ${{ renewed[1] }}/{{ n[1] - renewed[1] }} = {{ both.odds2:.4f }}$ on the new plan and
      ${{ renewed[0] }}/{{ n[0] - renewed[0] }} = {{ both.odds1:.4f }}$ on the old, a ratio of
      {{ both.odds_ratio:.3g }}. The probabilities are ${{ renewed[1] }}/{{ n[1] }}$ and
      ${{ renewed[0] }}/{{ n[0] }}$, a ratio of {{ both.risk_ratio:.3g }}. Renewing is common, so the odds
      ratio is well beyond the risk ratio.

  - id: apply-an-odds-ratio
    type: numeric
    tags: [odds]
    lesson: odds
    let:
      p: integers(20, 61) / 100
      ratio: pick([0.25, 0.4, 0.5, 1.5, 2, 2.5, 3])
      odds: ratio * p / (1 - p)
    prompt: |
      On weekdays, a ticket is solved within an hour with probability {{ p }}. The odds ratio for
      weekends against weekdays is {{ ratio }}. What is the probability at weekends?
    answer: odds / (1 + odds)
    decimals: 3
    mistakes:
      - {name: odds ratio as risk ratio, answer: ratio * p, why: 'An odds ratio multiplies the odds, not the probability.'}
      - {name: odds for probability, answer: odds, why: Those are the weekend's odds. Turn them back into a probability.}
    hints:
      - Turn the probability into odds, multiply, and turn back.
    solution: |
      The weekend's odds are ${{ ratio }} \times {{ p }}/{{ 1 - p }} = {{ odds:.4f }}$. Dividing by 1 plus
      the odds gives {{ odds / (1 + odds):.3f }}.

  - id: times-as-likely
    type: choice
    tags: [odds]
    lesson: odds
    prompt: '{{ finding }} How does the claim compare with the true ratio of the two probabilities?'
    choices:
      - text: It is within a few percent of the true ratio
        correct: verdict == "close"
        why: An odds ratio is near the risk ratio when the event is rare in both groups.
      - text: It makes the two groups look much further apart
        correct: verdict == "over"
        why: This happens when an odds ratio for a common event is read as a ratio of probabilities.
      - text: It makes the two groups look much more alike
        correct: verdict == "under"
        why: This happens when the ratio claimed is nearer to 1 than the true one, as when log-odds are quoted as a ratio.
    cases:
      - let:
          finding: '"Old disks fail in 0.2% of months. For refurbished ones the odds ratio is 3, and a report claims that they are 3 times as likely to fail."'
          verdict: '"close"'
        solution: Tripling the odds takes 0.2% to 0.598%, a risk ratio of 2.99.
      - let:
          finding: '"Half of users open a plain email. With their name in the subject the odds ratio is 1.9, and a report claims that they are 1.9 times as likely to open it."'
          verdict: '"over"'
        solution: The odds go from 1 to 1.9, so 50% becomes 65.5%. The risk ratio is 1.31.
      - let:
          finding: '"Fraud affects 0.1% of payments from known devices. From new ones the log-odds are higher by 2, and a report claims that fraud is twice as likely."'
          verdict: '"under"'
        solution: Adding 2 to the log-odds multiplies the odds by $e^2 = 7.39$. The risk ratio is 7.34.
      - let:
          finding: '"Servers crash on 0.4% of days. With a patch the odds ratio is 0.5, and a report claims that a crash is half as likely."'
          verdict: '"close"'
        solution: Halving the odds takes 0.4% to 0.2004%, a risk ratio of 0.501.
      - let:
          finding: '"Of annual customers, 90% renew. For monthly ones the odds ratio is 0.5, and a report claims that they are half as likely to renew."'
          verdict: '"over"'
        solution: The odds go from 9 to 4.5, so 90% becomes 81.8%. The risk ratio is 0.91.
      - let:
          finding: '"Of small deployments, 1% are rolled back. For large ones the log-odds are higher by 1.5, and a report claims that a rollback is 1.5 times as likely."'
          verdict: '"under"'
        solution: The odds are multiplied by $e^{1.5} = 4.48$, so 1% becomes 4.33%. The risk ratio is 4.33.

  - id: predicted-probability
    type: numeric
    tags: [logistic-regression]
    lesson: coefficients
    let:
      b: '[-integers(80, 200) / 100, integers(25, 70) / 100, -integers(10, 35) / 100]'
      tickets: integers(2, 6)
      years: integers(2, 6)
      x: b[0] + b[1] * tickets + b[2] * years
    require:
      - abs(x) > 0.1 and x > -2
    prompt: |
      A logistic regression predicts whether a customer leaves.

      {{ table(["(Intercept)", "tickets", "years"], b, headers=["Term", "Coefficient"]) }}

      What probability does it give to a customer with {{ tickets }} tickets and {{ years }} years?
    answer: logistic(x)
    decimals: 3
    mistakes:
      - {name: log-odds for probability, answer: x, why: Those are the log-odds. Pass them through `logistic`.}
      - {name: odds for probability, answer: exp(x), why: Those are the odds. Divide them by 1 plus the odds.}
      - {name: no intercept, answer: 'logistic(x - b[0])', why: That leaves out the intercept.}
    hints:
      - Add up the log-odds first. Then the probability is `1 / (1 + exp(-x))`.
    solution: |
      The log-odds are ${{ b[0] }} + {{ b[1] }} \times {{ tickets }} - {{ -b[2] }} \times {{ years }} = {{ x:.2f }}$,
      and `logistic({{ x:.2f }})` is {{ logistic(x):.3f }}.

  - id: read-the-summary
    type: parts
    tags: [logistic-regression, intervals]
    lesson: coefficients
    let:
      files: integers(1, 13, 300)
      slope: pick([0.03, 0.05, 0.14])
      failed: binomial(1, logistic(-1.2 + slope * files))
      fit: logistic_model("failed ~ files", frame(files=files, failed=failed))
      k: integers(3, 7)
    require:
      - abs(abs(fit.z[1]) - 1.96) > 0.25 and abs(fit.coef[1]) > 0.02
    prompt: |
      A logistic regression predicts whether a build fails from the number of files changed.

      {{ show_coefficients(fit, omit=["z", "p"]) }}
    parts:
      - id: z
        type: numeric
        prompt: What is z for `files`?
        answer: fit.z[1]
      - id: ratio
        type: numeric
        prompt: By what factor do {{ k }} more files multiply the odds of failing?
        answer: exp(k * fit.coef[1])
        decimals: 2
        mistakes:
          - {name: added odds ratios, answer: 'k * fit.odds_ratios[1]', why: Each file multiplies the odds again. Multiply the coefficient before taking `exp`.}
          - {name: log-odds for odds ratio, answer: 'k * fit.coef[1]', why: That is the change in the log-odds. Take `exp` of it.}
      - id: verdict
        type: choice
        prompt: What does the 95% interval for the odds ratio do?
        shuffle: false
        choices:
          - text: It includes 1, so the data are compatible with no association
            correct: abs(fit.z[1]) < 1.96
            follow: abs(z) < 1.96
            why: This holds when the coefficient is within 1.96 SEs of 0.
          - text: It excludes 1, so the data are evidence of an association
            correct: abs(fit.z[1]) >= 1.96
            follow: abs(z) >= 1.96
            why: This holds when the coefficient is more than 1.96 SEs from 0.
    hints:
      - z is the coefficient over its SE. A change of $k$ units multiplies the odds by $e^{kb}$.
    solution: |
      $z = {{ fit.coef[1]:.5f }}/{{ fit.se[1]:.5f }} = {{ fit.z[1]:.2f }}$. For {{ k }} files, the factor
      is `exp({{ k }} * {{ fit.coef[1]:.5f }})`, or {{ exp(k * fit.coef[1]):.2f }}. The interval for one
      file's odds ratio runs from {{ fit.odds_ratio_ci[1][0]:.3f }} to {{ fit.odds_ratio_ci[1][1]:.3f }}.

  - id: explain-a-coefficient
    type: open
    tags: [logistic-regression]
    lesson: coefficients
    cases:
      - prompt: |
          In a logistic model of leaving, the coefficient of late deliveries is 0.3. A slide says: "Each
          late delivery adds 30 points to the chance of leaving." Is that right? What does 0.3 mean?
        answer: |
          No. Each late delivery goes with 0.3 more in the log-odds, which multiplies the odds by about
          1.35, for customers who are equal on the other predictors. The change in probability depends on
          where it starts: about 7 points from 50%, and under 1 point from 2%.
        points:
          - The coefficient is a change in the log-odds, not in probability
          - The odds are multiplied by $e^{0.3}$, about 1.35
          - The change in probability depends on the starting probability
      - prompt: |
          A logistic model of default has a coefficient of 0.00004 for debt in dollars, and 0.5 for having
          moved house. A colleague says that debt hardly matters. Does that follow? Explain.
        answer: |
          No. A coefficient is per unit, and one dollar is a tiny step. A further 25,000 dollars adds 1 to
          the log-odds, twice what moving house does. Compare the predictors over realistic changes.
        points:
          - A coefficient's size depends on its predictor's unit
          - Compare them over realistic changes, such as thousands of dollars
      - prompt: |
          A logistic model of upgrading gives training sessions a coefficient of 0.69, with an SE of 0.1.
          A slide says: "Among customers alike on our other predictors, each session goes with about twice
          the odds of upgrading." Is that right? Explain.
        answer: |
          Yes. The odds ratio is $e^{0.69}$, about 2, and the coefficient is nearly 7 SEs from 0. The slide
          speaks of odds rather than probability, and claims an association rather than a cause.
        points:
          - The odds ratio is $e^{0.69}$, about 2, so the slide is right
          - It claims only an association, and only about the odds

  - id: between-two-levels
    type: numeric
    tags: [logistic-regression]
    lesson: categories
    let:
      levels: '["email", "search", "social"]'
      b: sample([-0.85, -0.6, -0.35, 0.25, 0.45, 0.7, 0.95], 3)
      pair: sample([0, 1, 2], 2)
      top: b[pair[0]]
      bottom: b[pair[1]]
    prompt: |
      A logistic regression predicts a purchase from how a visitor arrived. The baseline is direct.

      {{ table(concat("(Intercept)", levels), concat(-2.1, b), headers=["Term", "Coefficient"]) }}

      What are the odds of a purchase for {{ levels[pair[0]] }}, divided by those for {{ levels[pair[1]] }}?
    answer: exp(top - bottom)
    mistakes:
      - {name: against the baseline, answer: exp(top), why: That compares the level with direct visitors.}
      - {name: log-odds for odds ratio, answer: top - bottom, why: That is the gap in log-odds. Take `exp` of it.}
      - {name: inverted ratio, answer: exp(bottom - top), why: That is the ratio the other way up.}
    hints:
      - Both coefficients are measured from the same baseline, which cancels when you subtract.
    solution: The gap in log-odds is ${{ top }} - {{ bottom }} = {{ top - bottom:.2f }}$, and `exp` of that is {{ exp(top - bottom):.3g }}.

  - id: odds-ratio-in-a-group
    type: numeric
    tags: [logistic-regression, interactions]
    lesson: categories
    let:
      b: '[-integers(100, 200), integers(55, 100), integers(20, 50), pick([-1, 1]) * integers(20, 46)] / 100'
      paid: pick([0, 1, 1])
      total: b[1] + paid * b[3]
    prompt: |
      A logistic regression predicts whether a user returns. `reminder` is 1 if they were sent one, and
      `paid` is 1 on the paid plan and 0 on the free one.

      {{ table(["(Intercept)", "reminder", "paid", "reminder:paid"], b, headers=["Term", "Coefficient"]) }}

      What is the odds ratio for a reminder, among users on the {{ "paid" if paid == 1 else "free" }} plan?
    answer: exp(total)
    decimals: 2
    mistakes:
      - {name: the other group, answer: 'exp(b[1] + (1 - paid) * b[3])', why: That is the odds ratio on the other plan. The interaction counts only where `paid` is 1.}
      - {name: interaction alone, answer: 'exp(b[3])', why: That is the ratio of the two plans' odds ratios.}
      - {name: plan's coefficient added, answer: 'exp(total + b[2])', why: 'Both users are on the same plan, so the `paid` row cancels.'}
    hints:
      - Write the log-odds with and without a reminder on this plan, and subtract.
    solution: |
      Here `paid` is {{ paid }}, so a reminder adds ${{ b[1] }} + {{ paid }} \times {{ b[3] }} = {{ total:.2f }}$
      to the log-odds. The odds ratio is `exp({{ total:.2f }})`, or {{ exp(total):.2f }}.

  - id: which-coefficient
    type: choice
    tags: [logistic-regression, interactions]
    lesson: categories
    prompt: |
      A logistic model of buying has the terms `video`, `member` and `video:member`. Each predictor is 0
      or 1. {{ ask }} What do you look at?
    choices:
      - {text: The coefficient of `video`, correct: row == 1, why: It compares video with none where `member` is 0.}
      - {text: The coefficient of `member`, correct: row == 2, why: It compares members with non-members where `video` is 0.}
      - {text: The coefficient of `video:member`, correct: row == 3, why: 'It is the video''s log odds ratio for members, less that for non-members.'}
      - {text: The sum for `video` and `video:member`, correct: row == 4, why: It compares video with none where `member` is 1.}
      - {text: The sum for `member` and `video:member`, correct: row == 5, why: It compares members with non-members where `video` is 1.}
    hints:
      - Write out the log-odds of the groups that are compared, and subtract.
    cases:
      - let: {row: 1, ask: '"You want to know whether non-members buy more when they see the video."'}
      - let: {row: 3, ask: '"You want to know whether the odds ratio for the video differs between members and the rest."'}
      - let: {row: 5, ask: '"Among those who saw the video, you want to compare members with non-members."'}
      - let: {row: 4, ask: '"You want to know whether members buy more when they see the video."'}
      - let: {row: 2, ask: '"Among those who saw no video, you want to compare members with non-members."'}

  - id: reading-levels
    type: open
    tags: [logistic-regression, interactions]
    lesson: categories
    cases:
      - prompt: |
          You refit an unpenalised logistic model with Europe as the baseline region in place of Asia.
          Africa's coefficient changes sign. A colleague fears that the model is unstable. What do you say?
        answer: |
          Nothing is wrong. The coefficient used to compare Africa with Asia, and now compares it with
          Europe. Africa's odds lie between the two. Every predicted probability is the same as before.
        points:
          - A level's coefficient is a comparison with the baseline
          - The predictions have not changed
      - prompt: |
          Separate logistic models give a discount an odds ratio of 1.5 on Android (p = 0.01) and 1.4 on
          iOS (p = 0.20). A colleague concludes that it works differently on the two. What do you say?
        answer: |
          That does not follow. The estimates are close, and the iOS one is merely less precise. One
          significant result and one that is not do not make a significant difference. Fit one model with
          an interaction of discount and platform, and read that term's interval.
        points:
          - Different verdicts on significance do not show different effects
          - Test the interaction in one model

  - id: break-even-threshold
    type: numeric
    tags: [thresholds]
    lesson: lab-threshold
    let:
      small: integers(2, 13)
      large: 5 * integers(4, 19)
      best: alarm / (alarm + miss)
    answer: best
    decimals: 3
    mistakes:
      - {name: costs swapped, answer: 1 - best, why: The cost of a false alarm goes on top. Costly misses call for a low threshold.}
      - {name: odds for probability, answer: alarm / miss, why: Those are the break-even odds. Divide by the sum of the costs.}
      - {name: default threshold, answer: 0.5, why: That is best only when the two errors cost the same.}
    hints:
      - Find the probability at which acting and not acting have the same expected cost.
    solution: |
      A false alarm costs {{ alarm }} and a miss costs {{ miss }}. The expected costs are equal where
      ${{ alarm }}(1 - p) = {{ miss }}p$, so $p = {{ alarm }}/{{ alarm + miss }} = {{ best:.3f }}$.
    cases:
      - let: {alarm: small, miss: large}
        prompt: |
          A model gives calibrated probabilities of fraud. Blocking an honest order costs {{ alarm }}
          euros, passing a fraudulent one costs {{ miss }} euros, and right decisions cost nothing. Above
          what probability should you block?
      - let: {alarm: large, miss: small}
        prompt: |
          A model gives calibrated probabilities of spam. Showing a spam message costs {{ miss }} cents,
          hiding a real one costs {{ alarm }} cents, and right decisions cost nothing. Above what
          probability should you hide a message?

  - id: cheapest-threshold
    type: parts
    tags: [thresholds]
    lesson: lab-threshold
    let:
      cuts: '[0.1, 0.3, 0.5, 0.7]'
      alarms: '[integers(380, 460), integers(130, 170), integers(45, 65), integers(8, 20)]'
      misses: '[integers(8, 16), integers(38, 50), integers(78, 92), integers(135, 160)]'
      prices: '[[1, 20], [2, 9], [4, 5], [8, 3]][integers(0, 4)]'
      costs: prices[0] * alarms + prices[1] * misses
      best: argmin(costs)
    require:
      - sort(costs)[1] > min(costs)
    data: [alarms, misses]
    prompt: |
      A classifier looks for faulty parts. A false alarm costs {{ prices[0] }} and a miss costs
      {{ prices[1] }}. These are its errors on a validation set.

      {{ table(cuts, alarms, misses, headers=["Threshold", "False alarms", "Misses"]) }}
    parts:
      - id: threshold
        type: choice
        prompt: Which threshold costs least here?
        shuffle: false
        choices:
          - {text: '0.1', correct: best == 0, why: 'Its errors cost {{ costs[0] }}.'}
          - {text: '0.3', correct: best == 1, why: 'Its errors cost {{ costs[1] }}.'}
          - {text: '0.5', correct: best == 2, why: 'Its errors cost {{ costs[2] }}.'}
          - {text: '0.7', correct: best == 3, why: 'Its errors cost {{ costs[3] }}.'}
      - id: cost
        type: numeric
        prompt: What is that least total cost?
        answer: min(costs)
        kind: count
        mistakes:
          - {name: errors for costs, answer: min(alarms + misses), why: That counts the errors. Multiply each kind by its cost.}
    hints:
      - For each threshold, multiply each kind of error by its cost, and add.
    solution: |
      `{{ prices[0] }} * alarms + {{ prices[1] }} * misses` gives {{ costs }}. The least is
      {{ min(costs) }}, at a threshold of {{ cuts[best] }}.

  - id: move-the-threshold
    type: choice
    tags: [thresholds]
    lesson: lab-threshold
    prompt: |
      A fraud model's probabilities are calibrated, and you block payments above the threshold with the
      least expected cost. {{ change }} What should happen to the threshold?
    choices:
      - {text: It should go up, correct: move == 1, why: 'It rises when false alarms become dearer relative to misses, or when the scores overstate the risk.'}
      - {text: It should go down, correct: move == -1, why: 'It falls when misses become dearer relative to false alarms, or when the scores understate the risk.'}
      - {text: It should stay put, correct: move == 0, why: 'For calibrated scores, it depends only on the ratio of the two costs.'}
    cases:
      - let: {move: -1, change: '"The bank now adds a fine for each fraud that gets through."'}
        solution: A miss costs more, so a smaller chance of fraud is enough to justify blocking.
      - let: {move: 0, change: '"Both kinds of error double in cost."'}
        solution: The factor of 2 cancels in $C_{FP}/(C_{FP} + C_{FN})$.
      - let: {move: 1, change: '"You switch to a model trained on oversampled fraud, whose scores are all too high."'}
        solution: The break-even probability is the same, but it now corresponds to a higher score.
      - let: {move: -1, change: '"Honest customers can now undo a block with one tap, so blocking them costs less."'}
        solution: False alarms are cheaper, so it pays to accept more of them.
      - let: {move: 0, change: '"Fraud becomes twice as common, and the model is recalibrated to match. The costs are unchanged."'}
        solution: More payments now score above the threshold, but a payment with a given probability is the same bet as before.
      - let: {move: 1, change: '"An insurer starts to refund half of the loss from each fraud that gets through."'}
        solution: A miss costs less, so blocking needs a higher chance of fraud.

  - id: average-precision
    type: numeric
    tags: [precision-recall]
    lesson: precision-recall
    let:
      y: shuffle([1, 1, 1, 0, 0, 0, 0, 0])
      score: reverse(sort(sample(arange(5, 96), 8))) / 100
      ranks: arange(1, 9)
      precisions: cumsum(y) / ranks
      ap: precision_recall(y, score).average_precision
    require:
      - ap < 0.95
    data: [y, score]
    prompt: |
      A search model scores eight documents, and `y` is 1 for the relevant ones. What is its average
      precision, with no interpolation?

      {{ table(score=score, y=y) }}
    answer: ap
    decimals: 2
    mistakes:
      - {name: every rank averaged, answer: mean(precisions), why: Average the precision only at the ranks of the relevant documents.}
    hints:
      - At each relevant document, find the share of relevant ones among those ranked so far.
    solution: |
      The relevant documents are at ranks {{ ranks[y == 1] }}, where the precisions are
      {{ round(precisions[y == 1], 3) }}. Their mean is {{ ap:.2f }}.

  - id: precision-in-production
    type: numeric
    tags: [precision-recall]
    lesson: precision-recall
    let:
      recall: integers(70, 96)
      fpr: integers(2, 13)
      base: integers(1, 9)
      hits: base * recall
      alarms: (100 - base) * fpr
    prompt: |
      On a balanced test set, a filter has a recall of {{ recall }}% and a false-positive rate of
      {{ fpr }}%. Both carry over to live traffic, where {{ base }}% of posts are abusive. What is its
      precision there, as a proportion?
    answer: hits / (hits + alarms)
    decimals: 3
    mistakes:
      - {name: balanced precision, answer: recall / (recall + fpr), why: That is the precision when half of the posts are abusive.}
      - {name: hits over false alarms, answer: hits / alarms, why: 'Divide by all the flags, true and false.'}
    hints:
      - Imagine 10,000 live posts, and count the true and false flags.
    solution: |
      Of 10,000 posts, {{ 100 * base }} are abusive and {{ hits }} of those are flagged. Of the other
      {{ 10000 - 100 * base:,d }}, {{ alarms:,d }} are flagged. The precision is
      ${{ hits }}/{{ hits + alarms }} = {{ hits / (hits + alarms):.3f }}$.

  - id: what-moves-the-curves
    type: choice
    tags: [precision-recall]
    lesson: precision-recall
    prompt: |
      On a very large test set, a useful but imperfect model gets an AUC of 0.8. {{ change }} Apart from
      sampling noise, what happens to its AUC and its average precision (AP)?
    choices:
      - {text: The AUC holds and the AP holds, correct: result == "same", why: 'Both depend on the scores only through their order, and neither uses one threshold.'}
      - {text: The AUC holds and the AP falls, correct: result == "rarer", why: 'A lower base rate lowers precision, and leaves each class''s scores as they were.'}
      - {text: The AUC holds and the AP rises, correct: result == "commoner", why: 'A higher base rate raises precision, and leaves each class''s scores as they were.'}
      - {text: The AUC falls and the AP falls, correct: result == "worse", why: Both fall when the scores separate the classes less well.}
    cases:
      - let: {result: '"commoner"', change: '"You drop a random nine tenths of the negatives."'}
      - let: {result: '"same"', change: '"You replace each probability by its log-odds."'}
      - let: {result: '"rarer"', change: '"You drop a random half of the positives."'}
      - let: {result: '"worse"', change: '"A bug adds large random noise to the scores."'}
      - let: {result: '"same"', change: '"You move the threshold for acting from 0.5 to 0.2."'}
      - let: {result: '"rarer"', change: '"You add five times as many negatives, from the same source as the others."'}

  - id: bootstrap-the-auc
    type: numeric
    tags: [bootstrap, auc]
    lesson: auc-interval
    let:
      n: 10 * integers(10, 15)
      y: shuffle(repeat([1, 0], [0.4 * n, 0.6 * n]))
      gap: uniform(0.7, 1.3)
      score: round(logistic(normal(gap * y - 0.8, 1)), 5)
      boot: bootstrap_auc(y, score, resamples=5000)
    require:
      - len(unique(score)) == n
    data: [y, score, n]
    prompt: |
      `y` and `score` hold the labels and scores of {{ n }} independent test cases, whose AUC is
      {{ boot.estimate:.3f }}. Find a 95% bootstrap interval for the AUC, from at least 2,000 resamples.
    answer: boot.ci
    method: percentile
    hints:
      - With `ordered = y[argsort(score)]`, each row of `s = ordered[sort(resample(arange(n), 2000))]` is one resample's labels in order of score.
      - Each positive beats the negatives before it, so `sum(s * cumsum(1 - s))` counts the pairs won. Divide by all the pairs.
    solution: |
      ```text
      ordered = y[argsort(score)]
      s = ordered[sort(resample(arange(n), 2000))]
      areas = sum(s * cumsum(1 - s)) / (sum(s) * sum(1 - s))
      quantile(areas, [0.025, 0.975])
      ```

      This gives about {{ boot.ci[0]:.3f }} to {{ boot.ci[1]:.3f }}. Your own resamples will differ a little.

  - id: judge-the-auc-interval
    type: choice
    tags: [bootstrap, auc]
    lesson: auc-interval
    choices:
      - {text: It has about the right width, correct: width == "right", why: This holds when the resampling copies the way in which the test set was sampled.}
      - {text: It is narrower than it should be, correct: width == "narrow", why: This holds when the resamples carry more independent information than the test set does.}
      - {text: It is wider than it should be, correct: width == "wide", why: This holds when the resampling adds noise that the estimate does not have.}
    cases:
      - let: {width: '"narrow"'}
        prompt: A test set has 30 near-identical scans from each of 60 patients. An interval for the AUC comes from resampling the 1,800 scans. How is its width?
        solution: There are about 60 independent cases, not 1,800. Resample whole patients.
      - let: {width: '"right"'}
        prompt: A test set has one loan from each of 2,000 random borrowers, of whom 300 defaulted. An interval for the AUC comes from resampling 2,000 loans at a time. How is its width?
        solution: The loans are independent, both classes are plentiful, and each resample is the size of the test set.
      - let: {width: '"wide"'}
        prompt: Two very similar models score the same 3,000 cases. An interval for their gap in AUC comes from a separate resample for each model. How is its width?
        solution: The models share most of their luck, which cancels only if both are scored on the same resample.
      - let: {width: '"narrow"'}
        prompt: A test set has 400 independent cases. An interval for the AUC comes from resamples of 10,000 cases each. How is its width?
        solution: It describes a test set of 10,000, and is about a fifth of the proper width.
      - let: {width: '"right"'}
        prompt: A test set has 20 related messages from each of 500 random senders. An interval for the AUC comes from resampling 500 senders at a time, with their messages. How is its width?
        solution: Senders were sampled independently, so they are the thing to resample.
      - let: {width: '"wide"'}
        prompt: A test set has 50,000 independent cases. To save time, an interval for the AUC comes from resamples of 500 cases each. How is its width?
        solution: It describes a test set of 500, and is about ten times the proper width.

  - id: trust-the-auc
    type: open
    tags: [bootstrap, auc]
    lesson: auc-interval
    cases:
      - prompt: |
          A model gets an AUC of 0.91 on 200,000 payments, of which 18 are fraud. A colleague says that
          so large a test set needs no interval. What do you say, and what data would help?
        answer: |
          The AUC averages over the positives, and there are only 18. A few more hard frauds could move
          it by several points, so it needs an interval. More labelled fraud would narrow that, and more
          honest payments would hardly do so.
        points:
          - The uncertainty is set by the 18 positives
          - More positives help, and more negatives hardly do
      - prompt: |
          Bootstrapping last March's test set gives an AUC interval of 0.84 to 0.86. A colleague promises
          that the model, retrained each month, will stay in that range all year. What do you say?
        answer: |
          The interval is about one fitted model on traffic like March's. It allows only for which cases
          fell into the test set. Retraining gives a different model, and the traffic can drift, and
          neither is in the interval.
        points:
          - The interval covers only the sampling of the test cases
          - Retraining and changes in traffic add variation that it leaves out
