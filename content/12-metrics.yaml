bank: metrics
title: Metrics and their error bars

lessons:
  - id: confusion
    title: Accuracy, precision and recall
    needs: [samples/skewed-frames, describing/two-way-tables, probability/bayes-rule]
    seed: 1
    let:
      tp: pick([60, 65, 70])
      fp: pick([18, 27])
      fn: 100 - tp
      tn: 900 - fp
      m: classification(repeat([1, 0, 1, 0], [tp, fp, fn, tn]), repeat([1, 1, 0, 0], [tp, fp, fn, tn]))
      fpr: fp / 900
    text: |
      A yes-or-no classifier **flags** the cases whose score passes a **threshold**. The cases that it
      should flag are the **positives**, and their share of all cases is the **base rate**. Flagged
      cases are true or false positives (TP, FP), and the rest are false or true negatives (FN, TN).

      - **Accuracy** is the share of all cases that it gets right.
      - **Precision**, $P = TP/(TP + FP)$, is the share of flags that are right.
      - **Recall**, $R = TP/(TP + FN)$, is the share of positives that it flags.
      - **F1**, $2PR/(P + R)$, is the **harmonic mean** of those two, which leans towards the smaller.
      - The **false-positive rate**, $FP/(FP + TN)$, is the share of negatives that it flags.

      A share within one group of cases is a **conditional probability**. Recall is the chance of a flag
      *given* a positive, and precision is the chance of a positive *given* a flag. To get from one to
      the other, picture a large batch and count. Lowering the threshold flags more cases, so recall
      cannot fall, and precision usually does.

      ## Worked example

      Of 1,000 payments, 100 are fraud. A model flags {{ tp }} frauds and {{ fp }} honest payments.

      1. Precision is {{ tp }}/{{ tp + fp }} = {{ m.precision:.3f }}, and recall is {{ tp }}/100 =
         {{ m.recall:.2f }}. That makes F1 {{ m.f1:.2f }}.
      2. The false-positive rate is {{ fp }}/900 = {{ fpr }}.
      3. Suppose that both rates carry over to 10,000 payments with only 100 frauds. The model still
         flags {{ tp }} frauds, but now {{ fpr }} × 9,900 = {{ 11 * fp }} honest payments too. Precision
         drops to {{ tp }}/{{ tp + 11 * fp }} = {{ tp / (tp + 11 * fp):.3f }}.

      All but F1 are simple proportions, with standard error $\sqrt{p(1-p)/n}$, where $n$ is that
      metric's own denominator. This recall rests on 100 cases, not 1,000, so its standard error is
      {{ sqrt(m.recall * (1 - m.recall) / 100):.3f }}. For F1, bootstrap whole examples.

      ## The usual mistake

      A high accuracy is often taken for skill. On the 1,000 payments, this model scores
      {{ m.accuracy:.1% }}, but flagging nothing scores 90%. Compare the error rate with the base rate:
      when positives are rare, a model can miss most of them and still make few errors.

      ## In Python

      ```python
      import numpy as np
      from sklearn import metrics

      counts = [{{ tp }}, {{ fp }}, {{ fn }}, {{ tn }}]  # TP, FP, FN, TN
      y = np.repeat([1, 0, 1, 0], counts)
      flagged = np.repeat([1, 1, 0, 0], counts)
      print(metrics.accuracy_score(y, flagged))  # {{ m.accuracy:.3f }}
      print(metrics.precision_score(y, flagged))  # {{ m.precision:.3f }}
      print(metrics.recall_score(y, flagged))  # {{ m.recall:.3f }}
      print(metrics.f1_score(y, flagged))  # {{ m.f1:.3f }}
      ```

  - id: scores
    title: AUC and log-loss
    needs: [confusion, estimators/likelihood]
    seed: 1
    let:
      y: '[1, 1, 0, 0]'
      p: ([8, 3, 6, 1] + integers(0, 2, 4)) / 10
      given: where(y == 1, p, 1 - p)
      area: auc(y, p).auc
      loss: probability_scores(y, p).log_loss
    text: |
      Most classifiers give a score, and a threshold comes later. Two metrics judge the scores
      themselves.

      **AUC** is the probability that a random positive outscores a random negative, with ties counting
      a half. Its name means the area under the **ROC curve**, which plots recall against the
      false-positive rate at every threshold. Guessing gives 0.5, and a perfect ranking 1. Only the
      order matters: halve every score and the AUC stays put.

      **Log-loss** treats scores as probabilities. For each example, take the probability given to what
      actually happened: $p$ for a positive, $1 - p$ for a negative. Log-loss is the mean of minus its
      natural logarithm, and lower is better. Always saying 0.5 costs 0.693, and a confident error
      costs without limit.

      Log-loss is a **proper score**: its expected value is lowest when you report the true chance of a
      positive among cases like those being scored.

      ## Worked example

      Two positives score {{ p[0] }} and {{ p[1] }}, and two negatives score {{ p[2] }} and {{ p[3] }}.

      1. There are four pairs of a positive and a negative. The {{ p[0] }} beats both negatives, and the
         {{ p[1] }} beats one. So the AUC is 3/4 = {{ area }}.
      2. The probabilities given to what happened are {{ given:.1f }}.
      3. Minus their logarithms are {{ -log(given):.4f }}. The log-loss is the mean of those, {{ loss:.2f }}.

      ## The usual mistake

      Not every plausible score is proper. Take the **mean absolute error**, the average distance from
      $p$ to the label, 0 or 1. If 70% of cases are positive, saying 0.7 costs
      $0.7 \times 0.3 + 0.3 \times 0.7 = 0.42$, while saying 1 costs only 0.3. That score rewards
      exaggeration. Accuracy cannot tell 0.7 from 1 at all, since both pass a threshold of 0.5.

      ## In Python

      Pass the scores themselves, and not the 0s and 1s that come out of a threshold.

      ```python
      from sklearn.metrics import log_loss, roc_auc_score

      y = [{{ y }}]
      p = [{{ p }}]  # as from model.predict_proba(X)[:, 1]
      print(roc_auc_score(y, p))  # {{ area:.2f }}
      print(log_loss(y, p))  # {{ loss:.3f }}
      ```

  - id: calibration
    title: Calibration
    needs: [scores, probability/conditional]
    seed: 1
    let:
      p: linspace(0.05, 0.95, 10)
      count: '[500, 300, 200]'
      predicted: '[0.1, 0.5, 0.9]'
      observed: ([14, 47, 74] + integers(0, 3, 3)) / 100
      positives: round(count * observed)
      gap: abs(observed - predicted)
      error: sum(count * gap) / 1000
    text: |
      A model is **calibrated** if, among the cases to which it gives 0.7, about 70% are positive, and
      likewise at every level. A high AUC does not imply this: AUC sees only the order of the scores.

      A **reliability diagram** sorts predictions into ranges, called **bins**, and plots each bin's
      share of positives against its mean prediction. Below the diagonal, the predicted probability is
      too high. Above it, the probability is too low.

      {{ line(p, logistic(0.35 * logit(p)), label="overconfident model", x_label="predicted", y_label="share positive") + line([0, 1], [0, 1], label="calibrated") }}

      **Overconfident** means too extreme at both ends: low predictions are too low and high ones too
      high, so the curve is flatter than the diagonal. An **underconfident** model stays too near 0.5,
      and its curve is steeper.

      The **expected calibration error** (ECE) is the mean absolute gap between prediction and share,
      weighting each bin by its count. It depends on the bins, and small bins inflate it by luck alone.

      ## Worked example

      A model's 1,000 predictions fall into three bins.

      {{ table(count=count, predicted=predicted, positives=positives) }}

      1. Dividing the positives by the counts gives shares of {{ observed:.2f }}.
      2. The gaps from the predictions, ignoring their signs, are {{ gap:.2f }}.
      3. The ECE is (500 × {{ gap[0]:.2f }} + 300 × {{ gap[1]:.2f }} + 200 × {{ gap[2]:.2f }}) / 1,000 =
         {{ error:.3f }}.

      The low predictions are too low and the high ones too high, so this model is overconfident. A
      model that ranks well can be **recalibrated**, by fitting an increasing map from score to
      probability on held-out data.

      ## The usual mistake

      A low ECE is often taken for skill. Predicting the base rate for everyone is calibrated, yet it
      ranks nobody, and has an AUC of 0.5. Check the ranking and the calibration separately.

      ## In Python

      ```python
      import numpy as np
      from sklearn.calibration import calibration_curve

      count = np.array([{{ count }}])
      positives = np.array([{{ positives }}])
      y = np.repeat([1, 1, 1, 0, 0, 0], [*positives, *(count - positives)])
      p = np.repeat([{{ predicted }}] * 2, [*positives, *(count - positives)])

      observed, predicted = calibration_curve(y, p, n_bins=3, strategy="uniform")
      print(observed)  # {{ observed:.2f }}
      print(np.average(abs(observed - predicted), weights=count))  # {{ error:.3f }}
      ```

  - id: comparing
    title: Comparing two models
    needs: [confusion, bootstrap/two-groups, tests/p-values]
    seed: 1
    let:
      only_a: integers(30, 40)
      only_b: integers(62, 70)
      neither: 200 - only_a - only_b
      test: mcnemar(only_a, only_b)
      a: repeat([1, 1, 0, 0], [800, only_a, only_b, neither])
      b: repeat([1, 0, 1, 0], [800, only_a, only_b, neither])
      ci: 100 * paired_bootstrap(a, b).ci
    text: |
      Two models scored on one test set tend to fail on the same hard examples. That shared luck
      cancels in their difference, so put the interval on the difference itself.

      The **paired bootstrap** resamples examples, keeping both models' results together. With `a` and
      `b` holding 1 for right and 0 for wrong:

      `quantile(mean(resample(b - a, 2000)), [0.025, 0.975])`

      If the models were scored on different examples, there are no pairs. Resample each list by itself
      and subtract the means: the **unpaired bootstrap**. Used on shared examples, it usually gives an
      interval that is too wide.

      **McNemar's test** looks only at the examples on which the models disagree: $n_A$ that only A got
      right, and $n_B$ that only B did. If the models are equally accurate, each disagreement is a coin
      toss. Given about 25 disagreements or more,

      $$\chi^2 = \frac{(n_B - n_A)^2}{n_A + n_B}$$

      then behaves like the square of a z statistic. That distribution is called **chi-square** with 1
      degree of freedom, and it exceeds 3.84 with a chance of 5%.

      All of these cover the luck of the test set for two fixed models. They say nothing about
      retraining with another **seed**, the number that fixes the random choices in training.

      ## Worked example

      On the same 1,000 examples, A gets {{ sum(a) }} right and B gets {{ sum(b) }}. Only A is right on
      {{ only_a }} of them, and only B on {{ only_b }}.

      1. B leads by {{ only_b }} − {{ only_a }} = {{ only_b - only_a }} examples, or
         {{ (only_b - only_a) / 10 }} points. The paired 95% interval is about {{ ci[0]:.1f }} to
         {{ ci[1]:.1f }} points.
      2. They disagree {{ only_a + only_b }} times, so
         $\chi^2 = {{ only_b - only_a }}^2/{{ only_a + only_b }} = {{ test.chi2:.3f }}$.
      3. The p-value is `1 - chi2_cdf({{ test.chi2:.3f }}, 1)`, or {{ test.p:.3f }}. Equally accurate
         models rarely split their disagreements so unevenly.

      ## The usual mistake

      Overlapping intervals are often read as no difference. Here each accuracy has a 95% margin of over
      2 points, and the two intervals overlap. Even on separate test sets, the margin of the difference
      is $\sqrt{m_A^2 + m_B^2}$, and not the sum of the two margins. On a shared set it depends on how
      often the models disagree.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats
      from statsmodels.stats.contingency_tables import mcnemar

      table = np.array([[800, {{ only_a }}], [{{ only_b }}, {{ neither }}]])  # A in rows, B in columns
      test = mcnemar(table, exact=False, correction=False)
      print(test.statistic, test.pvalue)  # {{ test.chi2:.3f }}, {{ test.p:.4f }}

      a = np.repeat([1, 1, 0, 0], table.ravel())
      b = np.repeat([1, 0, 1, 0], table.ravel())
      boot = stats.bootstrap([b - a], np.mean, method="percentile", rng=0)
      low, high = boot.confidence_interval
      print(100 * low, 100 * high)  # about {{ ci[0]:.1f }} to {{ ci[1]:.1f }} ± 0.2
      ```

  - id: lab-paired
    title: 'Lab: paired against unpaired intervals'
    needs: [comparing]
    seed: 5
    knobs:
      n: {values: [1000, 5000, 10000, 40000], default: 40000, label: Test examples}
      lead: {values: [0, 0.2, 0.6, 1], default: 0.6, label: B's lead (points)}
      disagree: {values: [1, 3, 8, 15], default: 3, label: Disagreements (%)}
    let:
      only_a: round(n * (disagree - lead) / 200)
      only_b: round(n * (disagree + lead) / 200)
      both: round(0.912 * n) - only_a
      cells: '[both, only_a, only_b, n - both - only_a - only_b]'
      a: repeat([1, 1, 0, 0], cells)
      b: repeat([1, 0, 1, 0], cells)
      acc_a: mean(a)
      acc_b: mean(b)
      gain: acc_b - acc_a
      paired: paired_bootstrap(a, b).ci
      unpaired: unpaired_bootstrap(a, b).ci
      together: multinomial(n, cells / n, 4000) @ [0, -1, 1, 0] / n
      apart: (binomial(n, acc_b, 4000) - binomial(n, acc_a, 4000)) / n
      span: 100 * (gain + [-1, 1] * (unpaired[1] - unpaired[0]))
      se_paired: 100 * sqrt(only_a + only_b) / n
      se_unpaired: 100 * sqrt((acc_a * (1 - acc_a) + acc_b * (1 - acc_b)) / n)
      leeway: 0.3 * [se_paired, se_unpaired] + 100 / n + 0.005
    text: |
      Two classifiers are scored on the same {{ n:,d }} examples. A gets {{ acc_a:.1% }} right and B
      {{ acc_b:.1% }}. Only A is right on {{ only_a:,d }} examples, and only B on {{ only_b:,d }}.
      These are the 95% percentile bootstrap intervals for B's lead, in points:

      {{ table(bootstrap=["paired", "unpaired"], low=100 * [paired[0], unpaired[0]], high=100 * [paired[1], unpaired[1]], width=100 * [paired[1] - paired[0], unpaired[1] - unpaired[0]], decimals=2) }}

      {{ panels(histogram(100 * together, title="Paired", x_label="resampled lead (points)", x_limits=span), histogram(100 * apart, title="Unpaired", x_label="resampled lead (points)", x_limits=span)) }}

      {{ "Both intervals exclude" if unpaired[0] > 0 else "Only the paired interval excludes" if paired[0] > 0 else "Both intervals include" }}
      zero. The unpaired bootstrap draws different examples for each model, so it counts as noise the
      luck that they really share.

      - Set 10,000 examples, a lead of 0.6 and 3% disagreements. Only the paired interval shows that B
        is better.
      - Raise the disagreements. The accuracies and the unpaired interval stay put, while the paired
        interval widens. At 15% the models' errors are nearly independent, and pairing gains little.
      - Go from 40,000 examples to 10,000. Both widths roughly double.

      ## Worked example

      Two standard errors explain the two widths.

      1. The models disagree on {{ only_a }} + {{ only_b }} = {{ only_a + only_b }} examples. For a small
         lead, the paired SE is close to the root of that count, divided by the number of examples. Here
         $100 \sqrt{{{ only_a + only_b }}} / {{ n }} = {{ se_paired:.3f }}$ points.
      2. The unpaired SE adds the variances of the two accuracies, each $p(1-p)/n$, and takes the root.
         That gives {{ se_unpaired:.3f }} points.
      3. A 95% interval is about 3.92 SEs wide, so expect widths near {{ 3.92 * se_paired:.2f }} and
         {{ 3.92 * se_unpaired:.2f }}. Compare those with the table.

      ## The usual mistake

      It is tempting to report whichever interval is narrower. The design decides: pair the results if,
      and only if, they come from the same examples. If the models tend to fail on different examples, so
      that their results are negatively correlated, the paired interval is the wider one, and still right.

      ## In Python

      One argument switches between the two bootstraps.

      ```python
      import numpy as np
      from scipy import stats

      cells = [{{ cells }}]  # both, only A, only B, neither
      a = np.repeat([1, 1, 0, 0], cells)
      b = np.repeat([1, 0, 1, 0], cells)

      def lead(a, b, axis):
          return 100 * (b.mean(axis) - a.mean(axis))

      def interval(paired):
          return stats.bootstrap(
              (a, b), lead, paired=paired, method="percentile",
              n_resamples=2000, batch=100, rng=0,
          ).confidence_interval

      print(*interval(paired=True))  # about {{ 100 * paired[0]:.2f }} to {{ 100 * paired[1]:.2f }} ± {{ leeway[0]:.2f }}
      print(*interval(paired=False))  # about {{ 100 * unpaired[0]:.2f }} to {{ 100 * unpaired[1]:.2f }} ± {{ leeway[1]:.2f }}
      ```

questions:
  - id: accuracy-on-rare-events
    type: choice
    tags: [metrics]
    lesson: confusion
    let:
      positives: 10 * integers(4, 31)
      errors: round(positives * pick([uniform(1.2, 1.8), uniform(0.7, 0.9), uniform(0.15, 0.35)]))
    prompt: |
      In a test set of 10,000 {{ items }}, {{ positives / 10000:.1% }} are {{ state }}. A model that flags
      them is {{ 1 - errors / 10000:.2% }} accurate on that set. What does that tell you?
    cases:
      - let: {items: '"payments"', state: '"fraudulent"'}
      - let: {items: '"welds"', state: '"cracked"'}
      - let: {items: '"emails"', state: '"malicious"'}
    shuffle: false
    choices:
      - text: It is less accurate than flagging nothing
        correct: errors > positives
        why: Flagging nothing makes {{ positives }} errors, and the model makes {{ errors }}.
      - text: It beats flagging nothing, but its recall may be under a half
        correct: positives / 2 < errors < positives
        why: This holds when the model makes between {{ positives / 2 }} and {{ positives }} errors, since all of them may be missed positives. It makes {{ errors }}.
      - text: It beats flagging nothing, and its recall is over a half
        correct: errors < positives / 2
        why: This is certain only when the model makes fewer than {{ positives / 2 }} errors, too few to miss half the positives. It makes {{ errors }}.
    hints:
      - Count the positives, and count the model's errors. How many positives could it have missed?
    solution: |
      There are {{ positives }} positives, so flagging nothing is {{ 1 - positives / 10000:.1% }} accurate.
      The model makes {{ errors }} errors.
      {{ "It may still be useful if it catches positives, but only precision and recall can show that." if errors > positives else "If all of them are missed positives, its recall is " + text(1 - errors / positives, ".0%") + ", and it can be no lower." }}

  - id: four-metrics
    type: parts
    tags: [metrics]
    lesson: confusion
    let:
      tp: integers(40, 160)
      fp: integers(10, 120)
      fn: integers(10, 120)
      tn: pick([800, 1000, 1500]) - tp - fp - fn
      m: classification(repeat([1, 0, 1, 0], [tp, fp, fn, tn]), repeat([1, 1, 0, 0], [tp, fp, fn, tn]))
    require:
      - abs(m.precision - m.recall) > 0.12
    data: [tp, fp, fn, tn]
    prompt: |
      A spam filter was tested on {{ tp + fp + fn + tn:,d }} messages. Spam is the positive class. Give
      each metric as a proportion.

      {{ table(["spam", "not spam"], [tp, fp], [fn, tn], headers=["truth", "flagged", "passed"]) }}
    parts:
      - id: accuracy
        type: numeric
        prompt: What is its accuracy?
        answer: m.accuracy
        decimals: 3
      - id: precision
        type: numeric
        prompt: What is its precision?
        answer: m.precision
        decimals: 3
      - id: recall
        type: numeric
        prompt: What is its recall?
        answer: m.recall
        decimals: 3
      - id: f1
        type: numeric
        prompt: What is its F1 score?
        answer: m.f1
        decimals: 3
        follow: 2 * precision * recall / (precision + recall)
    hints:
      - Precision is a share of the flagged messages. Recall is a share of the spam.
      - F1 is the harmonic mean of those two.
    solution: |
      - Accuracy: $({{ tp }} + {{ tn }})/{{ tp + fp + fn + tn }} = {{ m.accuracy:.3f }}$
      - Precision: ${{ tp }}/{{ tp + fp }} = {{ m.precision:.3f }}$
      - Recall: ${{ tp }}/{{ tp + fn }} = {{ m.recall:.3f }}$
      - F1: $2PR/(P + R) = {{ m.f1:.3f }}$

      The filter misses {{ 1 - m.recall:.0% }} of the spam, and {{ 1 - m.precision:.0% }} of its flags
      are false. Accuracy shows neither.

  - id: lower-the-threshold
    type: choice
    tags: [metrics]
    lesson: confusion
    prompt: |
      You {{ move }}, and score the classifier again on the same test set. What can happen to its
      {{ metric }}?
    shuffle: false
    choices:
      - text: It can rise, but it cannot fall
        correct: way == "up"
        why: This holds for a measure that the changed cases can only add to.
      - text: It can fall, but it cannot rise
        correct: way == "down"
        why: This holds for a measure that the changed cases can only take away from.
      - text: It can rise, and it can fall
        correct: way == "either"
        why: This holds for a measure whose direction depends on whether the changed cases are positives or negatives.
    cases:
      - let: {move: '"lower a threshold from 0.5 to 0.3"', metric: '"recall"', way: '"up"'}
        solution: Every positive that was flagged is still flagged, and the number of positives is unchanged.
      - let: {move: '"lower a threshold from 0.8 to 0.7"', metric: '"precision"', way: '"either"'}
        solution: Precision usually falls, but it rises if the new flags are right more often than the old ones were.
      - let: {move: '"raise a threshold from 0.4 to 0.6"', metric: '"false-positive rate"', way: '"down"'}
        solution: No negative gains a flag and some may lose one, while the number of negatives is unchanged.
      - let: {move: '"raise a threshold from 0.5 to 0.7"', metric: '"accuracy"', way: '"either"'}
        solution: Nothing makes 0.5 the best threshold for every model. Accuracy rises if most of the cases that lose their flags are negatives.
      - let: {move: '"raise a threshold from 0.2 to 0.5"', metric: '"number of false negatives"', way: '"up"'}
        solution: Every positive that was missed is still missed, and some that were flagged may join them.
      - let: {move: '"raise a threshold from 0.6 to 0.9"', metric: '"recall"', way: '"down"'}
        solution: No positive gains a flag and some may lose one, while the number of positives is unchanged.

  - id: precision-when-rare
    type: numeric
    tags: [metrics, base-rate]
    lesson: confusion
    let:
      recall: pick([0.8, 0.85, 0.9, 0.95])
      fpr: pick([0.02, 0.03, 0.04, 0.05, 0.08])
      rate: pick([0.005, 0.01, 0.02, 0.04])
      hits: 100000 * rate * recall
      alarms: 100000 * (1 - rate) * fpr
      precision: 100 * hits / (hits + alarms)
    data: [recall, fpr, rate]
    prompt: |
      On a test set in which half the parts are faulty, a detector has a recall of {{ recall:.0% }} and a
      false-positive rate of {{ fpr:.0% }}. On the production line only {{ 100 * rate }}% of parts are
      faulty.

      If the recall and false-positive rate carry over, what will its precision be there?
    answer: precision
    unit: '%'
    decimals: 1
    mistakes:
      - name: base rate ignored
        answer: 100 * recall / (recall + fpr)
        why: That is the precision on the balanced test set. In production, sound parts far outnumber faulty ones.
      - name: recall for precision
        answer: 100 * recall
        why: That is the share of faulty parts that are flagged. Precision is the share of flagged parts that are faulty.
      - name: rate applied to all parts
        answer: 100 * rate * recall / (rate * recall + fpr)
        why: The false-positive rate applies only to the sound parts.
    hints:
      - Picture 100,000 parts. Count the true flags and the false ones.
    solution: |
      Of 100,000 parts, {{ 100000 * rate:,.0f }} are faulty and {{ hits:,.0f }} of them are flagged. Of
      the {{ 100000 * (1 - rate):,.0f }} sound parts, {{ alarms:,.0f }} are flagged too. Precision is
      {{ hits:,.0f }} out of {{ hits + alarms:,.0f }}, or {{ precision:.1f }}%.

      On the test set it was {{ recall / (recall + fpr):.1% }}. A precision holds only at the base rate
      at which it was measured.

  - id: recall-interval
    type: numeric
    tags: [metrics, intervals]
    lesson: confusion
    let:
      n: pick([10000, 20000, 50000])
      positives: integers(150, 400)
      caught: binomial(positives, uniform(0.6, 0.82))
      r: caught / positives
      se: sqrt(r * (1 - r) / positives)
    data: [n, positives, caught]
    prompt: |
      A test set of {{ n:,d }} transactions holds {{ positives }} frauds, and a model catches
      {{ caught }} of them.

      Give a 95% interval for its recall, as proportions. Use the normal approximation: the estimate
      ± 1.96 standard errors.
    answer: wald_ci(caught, positives).ci
    method: wald
    decimals: 3
    mistakes:
      - name: whole test set for the positives
        answer: r + [-1, 1] * 1.96 * sqrt(r * (1 - r) / n)
        why: Recall is measured on the frauds alone, so its $n$ is {{ positives }}.
      - name: 90% for 95%
        answer: r + [-1, 1] * 1.645 * se
        why: That is a 90% interval. For 95%, use 1.96.
      - name: one SE for 1.96
        answer: r + [-1, 1] * se
        why: That is one standard error each way, which covers about 68%.
      - name: Wilson for the normal approximation
        answer: wilson_ci(caught, positives).ci
        why: That is Wilson's interval. It is a good one, but the question asks for the estimate ± 1.96 standard errors.
    hints:
      - Recall is a proportion. A proportion of how many cases?
    solution: |
      Recall is $R = {{ caught }}/{{ positives }} = {{ r:.4f }}$, with standard error
      $\sqrt{R(1 - R) / {{ positives }}} = {{ se:.4f }}$. The interval runs
      from {{ r - 1.96 * se:.3f }} to {{ r + 1.96 * se:.3f }}.

      Despite {{ n:,d }} transactions, recall is known only to about {{ 196 * se:.0f }} points either
      way. Narrowing that takes more frauds.

  - id: error-bar-for-f1
    type: open
    tags: [metrics, bootstrap]
    lesson: confusion
    cases:
      - prompt: |
          A report gives F1 = 0.70 on 5,000 independent examples, 60 of them positive, with a standard
          error of $\sqrt{0.7 \times 0.3 / 5000} = 0.006$. Is that sound? Say why, and how you would get an
          interval.
        answer: |
          No. F1 is not a proportion of the 5,000 examples. It ignores the true negatives and rests on the
          60 positives and the few false alarms, so it is far less certain than that. Resample whole examples
          with replacement, recompute F1 each time, and take the 2.5th and 97.5th percentiles.
        points:
          - F1 is not a share of all the examples, so the formula does not apply
          - It rests on few cases, so the true error is much larger
          - Bootstrap the examples and recompute F1 on each resample
      - prompt: |
          A model flags 400 of 50,000 independent examples, and 320 of its flags are right. A report gives
          a precision of 0.80, with a standard error of $\sqrt{0.8 \times 0.2 / 400} = 0.02$. Is that sound?
          Say why, and how you would get an interval.
        answer: |
          Yes. Precision is a simple proportion of the 400 flagged examples, so 400 is the right $n$, and
          the other 49,600 do not enter. With 320 right flags and 80 wrong ones the normal approximation
          serves, and 0.80 ± 1.96 × 0.02 runs from about 0.76 to 0.84.
        points:
          - It is sound, since precision is a proportion of the 400 flags
          - A 95% interval is about 0.76 to 0.84, by the normal approximation, Wilson's method or a bootstrap
      - prompt: |
          A model catches 18 of the 20 positives among 100,000 independent examples. A report gives a recall
          of 0.90, with a standard error of $\sqrt{0.9 \times 0.1 / 100000} = 0.001$. Is that sound? Say why,
          and how you would get an interval.
        answer: |
          No. Recall is a proportion of the 20 positives alone, so its standard error is about 0.07. With
          only two misses, the normal approximation is poor too, and its interval passes 1. Wilson's
          interval for 18 out of 20 runs from about 0.70 to 0.97.
        points:
          - Recall rests on the 20 positives, so the true error is much larger
          - With so few misses, use Wilson's interval or an exact one

  - id: what-auc-says
    type: choice
    tags: [auc]
    lesson: scores
    prompt: |
      A model scores customers, and those who go on to leave are the positives. The test set is large.
      {{ story }}

      Roughly what is the AUC?
    shuffle: false
    choices:
      - text: '0.2'
        correct: area == 0.2
        why: An AUC of 0.2 means that the stayer has the higher score in four out of five pairs of a leaver and a stayer.
      - text: '0.5'
        correct: area == 0.5
        why: An AUC of 0.5 means that a leaver outscores a stayer as often as the reverse.
      - text: '0.8'
        correct: area == 0.8
        why: An AUC of 0.8 means that the leaver has the higher score in four out of five pairs of a leaver and a stayer.
      - text: '1.0'
        correct: area == 1
        why: An AUC of 1 means that every leaver outscores every stayer.
    cases:
      - let:
          story: '"Half of the customers leave. In 80% of pairs of a leaver and a stayer, the leaver has the higher score. No score reaches 0.5, so that threshold flags nobody."'
          area: 0.8
        solution: AUC is the share of such pairs that are in the right order. It has no threshold.
      - let:
          story: '"One customer in five leaves. The model gives everyone a score of 0.2, and is 80% accurate at a threshold of 0.5."'
          area: 0.5
        solution: Every pair is a tie, and a tie counts a half. The accuracy comes from the base rate alone.
      - let:
          story: '"One customer in five leaves. Leavers all score between 0.3 and 0.4, and stayers all score under 0.2, so a threshold of 0.5 is 80% accurate."'
          area: 1
        solution: The order is perfect. Only the threshold is badly placed, and AUC does not use one.
      - let:
          story: '"The AUC was 0.8, but a bug now replaces each score with 1 minus that score."'
          area: 0.2
        solution: Every pair that was in the right order is now in the wrong one, and the reverse.
      - let:
          story: '"The AUC was 0.8. To save time, you now keep all the leavers and only a random quarter of the stayers."'
          area: 0.8
        solution: A random leaver and a random stayer are just what they were. Unlike precision, AUC does not depend on the base rate.
      - let:
          story: '"The AUC was 0.8, but a bug now shuffles the scores among the customers."'
          area: 0.5
        solution: The scores no longer have anything to do with leaving, so each pair is a coin toss.
      - let:
          story: '"A fifth of the leavers score above every stayer, and the other leavers score below every stayer."'
          area: 0.2
        solution: A fifth of the leavers win all their pairs, and the rest lose all of theirs.
      - let:
          story: '"A threshold of 0.5 gives a recall of 0.2. A threshold of 0.1 makes no errors at all."'
          area: 1
        solution: If some threshold makes no errors, every leaver lies above it and every stayer below.

  - id: auc-by-pairs
    type: numeric
    tags: [auc]
    lesson: scores
    let:
      pos: reverse(sort(round(beta(3, 2, 4) * 20) / 20))
      neg: reverse(sort(round(beta(2, 3, 5) * 20) / 20))
      area: auc(repeat([1, 0], [4, 5]), concat(pos, neg)).auc
      wins: sum(reshape(pos, 4, 1) > neg)
      ties: sum(reshape(pos, 4, 1) == neg)
    require:
      - 0.55 < area < 0.96
      - sum(ties) <= 2
      - min(concat(pos, neg)) > 0 and max(concat(pos, neg)) < 1
    data: [pos, neg]
    prompt: |
      A model gave these scores to four positive and five negative examples.

      - Positives: {{ pos:.2f }}
      - Negatives: {{ neg:.2f }}

      What is its AUC? Count a tie as half.
    answer: area
    decimals: 3
    mistakes:
      - name: ties as losses
        answer: sum(wins) / 20
        why: That gives nothing for a tie. A tied pair counts a half.
      - name: ties as wins
        answer: sum(wins + ties) / 20
        why: That gives a tie full credit. A tied pair counts a half.
      - name: classes swapped
        answer: 1 - area
        why: That is how often the negative comes out on top.
      - name: accuracy for AUC
        answer: (sum(pos >= 0.5) + sum(neg < 0.5)) / 9
        why: That is the accuracy at a threshold of 0.5. AUC compares pairs and has no threshold.
    hints:
      - There are 20 pairs of one positive and one negative. For each positive, count the negatives below it.
    solution: |
      {{ table(positive=pos, negatives_below=wins, ties=ties) }}

      The AUC is ${{ sum(wins + ties / 2) }}/20 = {{ area:.3f }}$: the chance that a positive picked at
      random from these outscores a negative, with a tie settled by a coin.

  - id: log-loss
    type: numeric
    tags: [log-loss]
    lesson: scores
    let:
      p: round(uniform(0.04, 0.96, 5), 2)
      y: binomial(1, 0.2 + 0.6 * p)
      given: where(y == 1, p, 1 - p)
      loss: probability_scores(y, p).log_loss
    require:
      - 1 < sum(y) < 4
      - abs(loss - log(2)) > 0.03
    data: [y, p]
    prompt: |
      `p` is a model's probability that the label `y` is 1.

      {{ table(y=y, p=p) }}

      What is the mean log-loss, using natural logarithms?
    answer: loss
    decimals: 3
    mistakes:
      - name: p used for negatives
        answer: -mean(log(p))
        why: Where the label is 0, the probability given to what happened is $1 - p$.
      - name: negatives left out
        answer: -mean(y * log(p))
        why: The negatives count too. Each costs $-\ln(1 - p)$.
      - name: sum for mean
        answer: 5 * loss
        why: That is the total. Divide by the five examples.
      - name: base-10 logarithm
        answer: loss / log(10)
        why: That uses logarithms to base 10. In the scratchpad, `log` is the natural one.
      - name: base-2 logarithm
        answer: loss / log(2)
        why: That is in bits. In the scratchpad, `log` is the natural logarithm.
    hints:
      - For each row, what probability did the model give to the label that occurred?
    solution: |
      {{ table(y, given, round(-log(given), 3), headers=["y", "probability of that label", "loss"]) }}

      The mean loss is {{ loss:.3f }}, which is {{ "better" if loss < log(2) else "worse" }} than the
      0.693 of always saying 0.5. In the scratchpad: `-mean(log(where(y == 1, p, 1 - p)))`.

  - id: honest-probability
    type: choice
    tags: [log-loss]
    lesson: scores
    let:
      rate: (50 + pick([-1, 1]) * integers(12, 36)) / 100
      extreme: 0.99 if rate > 0.5 else 0.01
      offered: '[rate, 0.5, extreme]'
      share: 0.5 if scoring == "balanced" else rate
      costs: share * (1 - offered) + (1 - share) * offered if scoring == "absolute" else -share * log(offered) - (1 - share) * log(1 - offered)
    prompt: |
      Your model cannot tell its users apart, so it must give them all one probability of clicking. Of all
      users, {{ rate:.0% }} click. It will be scored by {{ rule }}.

      Which of these probabilities has the lowest expected loss?
    choices:
      - text: '{{ rate:.2f }}'
        correct: scoring == "proper"
        why: This is the rate among all users. Its expected loss is {{ costs[0]:.3f }}.
      - text: '0.50'
        correct: scoring == "balanced"
        why: This treats both outcomes as equally likely. Its expected loss is {{ costs[1]:.3f }}.
      - text: '{{ extreme }}'
        correct: scoring == "absolute"
        why: This bets nearly everything on the more common outcome. Its expected loss is {{ costs[2]:.3f }}.
    hints:
      - Is the score proper? What share of the users who are scored will click?
    cases:
      - let:
          rule: '"log-loss, on a random sample of users"'
          scoring: '"proper"'
        solution: Log-loss is a proper score, so the true rate beats both hedging and exaggerating.
      - let:
          rule: '"the mean absolute distance from the probability to the label, 0 or 1, on a random sample of users"'
          scoring: '"absolute"'
        solution: Mean absolute error is not a proper score. It keeps improving as you move towards the more common outcome.
      - let:
          rule: '"log-loss, on a sample built to hold equally many users who clicked and who did not"'
          scoring: '"balanced"'
        solution: Log-loss rewards the true rate among the cases that are scored. A balanced test set therefore favours probabilities that are wrong for real users.

  - id: halve-the-scores
    type: choice
    tags: [calibration, auc]
    lesson: calibration
    prompt: |
      A calibrated model has an AUC of 0.85, and its probabilities spread from 0 to 1. {{ change }}

      What happens on a large test set?
    shuffle: false
    choices:
      - text: The AUC holds, and it stays calibrated
        correct: ranked and calibrated
        why: This needs positives to outscore negatives as often as before, and each probability to match its share of positives.
      - text: The AUC holds, but it loses calibration
        correct: ranked and not calibrated
        why: This happens when positives outscore negatives as often as before, but the probabilities no longer match the shares of positives.
      - text: The AUC falls, but it stays calibrated
        correct: not ranked and calibrated
        why: This happens when some of the order is lost, but each probability still matches its share of positives.
      - text: The AUC falls, and it loses calibration
        correct: not ranked and not calibrated
        why: This happens when some of the order is lost, and the probabilities no longer match the shares of positives.
    cases:
      - let:
          change: '"A bug halves every probability that it outputs."'
          ranked: true
          calibrated: false
        solution: Halving keeps the order, which is all that AUC sees. Cases given 0.4 are now positive 80% of the time.
      - let:
          change: '"You split the cases into those above 0.5 and the rest, and give each case the mean probability of its group."'
          ranked: false
          calibrated: true
        solution: Each group's mean probability is its share of positives. But the pairs within a group, which were mostly in the right order, are now ties.
      - let:
          change: '"You replace every probability above 0.5 with 1, and all the others with 0."'
          ranked: false
          calibrated: false
        solution: The pairs on each side of 0.5 become ties. The model now also claims certainty, although some cases given 1 are negative.
      - let:
          change: '"You drop a random half of the test cases, without looking at their labels or scores."'
          ranked: true
          calibrated: true
        solution: A random half is a fair sample of the same cases. Both measures become a little noisier, and the model is no worse.
      - let:
          change: '"You move it to a market with a tenth of the base rate. The positives there get the same spread of scores as before, and so do the negatives."'
          ranked: true
          calibrated: false
        solution: A random positive beats a random negative as often as before. But each score now comes with far more negatives, so the probabilities are too high.

  - id: read-the-reliability-diagram
    type: choice
    tags: [calibration]
    lesson: calibration
    let:
      fault: pick(["high", "low", "over", "under"])
      p: linspace(0.05, 0.95, 10)
      shift: uniform(1.2, 1.6) * (-1 if fault == "high" else 1 if fault == "low" else 0)
      tilt: uniform(0.2, 0.3) if fault == "over" else uniform(3.5, 4.5) if fault == "under" else 1
      share: round(binomial(3000, logistic(shift + tilt * logit(p))) / 3000, 2)
    prompt: |
      This is a model's reliability diagram. What is wrong with its probabilities?

      {{ line(p, share, label="model", x_label="predicted", y_label="share positive", x_limits=[0, 1], y_limits=[0, 1]) + line([0, 1], [0, 1], label="calibrated") }}
    choices:
      - text: They are too high throughout
        correct: fault == "high"
        why: That shows as a curve below the diagonal all the way along.
      - text: They are too low throughout
        correct: fault == "low"
        why: That shows as a curve above the diagonal all the way along.
      - text: They are too extreme (overconfident)
        correct: fault == "over"
        why: That shows as a flat curve, above the diagonal on the left and below it on the right.
      - text: They are too near 0.5 (underconfident)
        correct: fault == "under"
        why: That shows as a steep curve, below the diagonal on the left and above it on the right.
    hints:
      - Take one low prediction and one high one. For each, did positives turn up more or less often than predicted?
    solution: |
      Where the model says 0.25, the share of positives is {{ share[2]:.2f }}, so the prediction is too
      {{ "high" if share[2] < 0.25 else "low" }}. Where it says 0.75, the share is
      {{ share[7]:.2f }}, so the prediction is too {{ "high" if share[7] < 0.75 else "low" }}.

  - id: expected-calibration-error
    type: numeric
    tags: [calibration]
    lesson: calibration
    let:
      count: shuffle([pick([400, 500, 600]), pick([200, 300]), 150, pick([50, 100])])
      predicted: round([0.12, 0.37, 0.62, 0.87] + uniform(-0.04, 0.04, 4), 2)
      observed: 2 * round((predicted + normal(0, 0.08, 4)) / 2, 2)
      gap: abs(observed - predicted)
      error: sum(count * gap) / sum(count)
    require:
      - min(observed) > 0 and max(observed) < 1 and all(diff(observed) > 0)
      - any(observed > predicted) and any(observed < predicted)
      - abs(error - mean(gap)) > 0.005
      - error > 0.02
    data: [count, predicted, observed]
    prompt: |
      A model's predictions fall into four bins. `predicted` is each bin's mean prediction, and
      `observed` its share of positives.

      {{ table(count=count, predicted=predicted, observed=observed, decimals=2) }}

      What is the expected calibration error on these bins, as a proportion?
    answer: error
    decimals: 3
    mistakes:
      - name: bins not weighted
        answer: mean(gap)
        why: That treats the bins alike. Weight each by its share of the examples.
      - name: signed gaps
        answer: abs(sum(count * (observed - predicted))) / sum(count)
        why: That lets gaps in opposite directions cancel. Take absolute values first.
    hints:
      - Find each bin's gap, ignoring its sign. A fuller bin should count for more.
    solution: |
      The gaps are {{ gap:.2f }}. Multiplied by the counts they add up to {{ sum(count * gap):.1f }},
      and dividing by {{ sum(count):,d }} examples gives {{ error:.3f }}. In the scratchpad:
      `sum(count * abs(observed - predicted)) / sum(count)`.

      For the average example, its bin's prediction is {{ 100 * error:.1f }} points from the observed share.

  - id: calibrated-but-useless
    type: choice
    tags: [calibration, auc]
    lesson: calibration
    prompt: |
      In a large test set, 8% of loans default. {{ story }}

      How does the model score?
    shuffle: false
    choices:
      - text: An ECE near 0, and an AUC near 0.5
        correct: calibrated and not ranked
        why: This describes probabilities that match the shares of defaults, but do not tell loans apart.
      - text: An ECE near 0, and an AUC over 0.9
        correct: calibrated and ranked
        why: This describes probabilities that match the shares of defaults, and also put the defaults on top.
      - text: An ECE over 0.3, and an AUC near 0.5
        correct: not calibrated and not ranked
        why: This describes probabilities that are far from the shares of defaults, and do not tell loans apart.
      - text: An ECE over 0.3, and an AUC over 0.9
        correct: not calibrated and ranked
        why: This describes probabilities that put the defaults on top, but are far from the shares of defaults.
    cases:
      - let:
          story: '"A model gives every loan a probability of 0.08."'
          calibrated: true
          ranked: false
        solution: Of the loans given 0.08, 8% default, so there is no gap. Every pair is a tie, so the AUC is 0.5.
      - let:
          story: '"A model gives 0.55 to every loan that defaults, and 0.45 to every other loan."'
          calibrated: false
          ranked: true
        solution: The order is perfect, so the AUC is 1. But all the loans given 0.55 default and none of those given 0.45 do, so the ECE is 0.45.
      - let:
          story: '"A model gives each loan a random number between 0 and 1 as its probability."'
          calibrated: false
          ranked: false
        solution: Every pair is a coin toss. Each bin has 8% defaults, whatever was predicted, so the ECE is about 0.43.
      - let:
          story: '"A model gives 0.71 to a tenth of the loans, and 71% of those default. It gives 0.01 to the others, and 1% of those default."'
          calibrated: true
          ranked: true
        solution: Both probabilities match their shares. The high group holds 89% of the defaults and only 3% of the other loans, so the AUC is about 0.93.

  - id: auc-is-not-enough
    type: open
    tags: [calibration, auc]
    lesson: calibration
    cases:
      - prompt: |
          A team multiplies each loan's predicted default probability by its size to forecast losses. "The
          AUC is 0.95, so the probabilities are sound." Does that follow? What would you check?
        answer: |
          No. AUC measures only whether defaulters are ranked above the rest, so it would still be 0.95 if
          every probability, and so the forecast, were a tenth of what it should be. The forecast needs
          calibration. Draw a reliability diagram on held-out loans, and if it strays from the diagonal,
          recalibrate on held-out data.
        points:
          - AUC depends only on the order of the scores
          - The forecast uses their values, so it needs calibration
          - Check a reliability diagram or ECE on held-out data
      - prompt: |
          Inspectors check the 200 parts with the highest predicted chance of a fault. Every probability
          is about twice what it should be. "Correcting that will not change which parts we check." Does
          that follow? What would you check?
        answer: |
          Yes. Taking the top 200 uses only the order of the scores, and halving them keeps that order.
          Calibration matters once the values are used, as in forecasting the number of faults. For this
          use, check the ranking: the share of faulty parts among the top 200 on held-out data.
        points:
          - It follows, since the choice uses only the order, which the correction keeps
          - Check the ranking, such as the precision among the top 200
      - prompt: |
          A hospital wants to find the patients most at risk of readmission. "This model has an ECE of
          0.01 and the other has 0.06, so this one will pick them out better." Does that follow? What would
          you check?
        answer: |
          No. A model that gives everyone the base rate has an ECE near 0 and picks out nobody. Finding the
          patients most at risk needs a good ranking, so compare the models' AUC, or their precision among
          the top scores, on held-out patients. The better ranker can be recalibrated afterwards.
        points:
          - A calibrated model need not tell patients apart
          - Compare the rankings on held-out data, by AUC or by precision among the top scores

  - id: overlapping-intervals
    type: choice
    tags: [model-comparison, intervals]
    lesson: comparing
    prompt: |
      {{ story }}

      Is the difference in accuracy significant at the 5% level?
    shuffle: false
    choices:
      - text: It is significant
        correct: verdict == "yes"
        why: A difference is significant when its own 95% interval excludes zero, whether or not the separate intervals overlap.
      - text: It is not significant
        correct: verdict == "no"
        why: A difference is not significant when its own 95% interval includes zero.
      - text: These figures do not settle it
        correct: verdict == "unknown"
        why: The question stays open when the examples are shared, the lead is modest, and nothing says how often the models disagree.
    cases:
      - let:
          story: '"On one shared test set, A scores 91.2% ± 0.6 points and B scores 91.8% ± 0.6. These are 95% intervals."'
          verdict: '"unknown"'
        solution: The separate margins include luck that both models share. If the models rarely disagree, the paired interval excludes zero. If they often do, it includes zero.
      - let:
          story: '"On two independent test sets from one source, A scores 84.0% ± 0.6 points and B scores 85.1% ± 0.6. These are 95% intervals."'
          verdict: '"yes"'
        solution: The intervals overlap, but the difference of 1.1 has a margin of only $\sqrt{0.6^2 + 0.6^2} = 0.85$.
      - let:
          story: '"On one shared test set of 5,000 examples, only A is right on 190, and only B is right on 210."'
          verdict: '"no"'
        solution: The disagreements are all that McNemar's test needs. Here $\chi^2 = 20^2/400 = 1$, well under 3.84.
      - let:
          story: '"On one shared test set of 2,000 examples, A gets 1,700 right and B gets 1,720 right."'
          verdict: '"unknown"'
        solution: A lead of 20 could be a split of 25 to 5, with $\chi^2 = 13.3$. It could also be 210 to 190, with $\chi^2 = 1$.
      - let:
          story: '"On one shared test set, A scores 88.0% ± 0.9 points and B scores 88.6% ± 0.9. A paired bootstrap puts B''s lead at 0.3 to 0.9 points. These are 95% intervals."'
          verdict: '"yes"'
        solution: The paired interval is the one for the difference, and it excludes zero. The overlap of the other two does not matter.
      - let:
          story: '"On two independent test sets from one source, A scores 76.0% ± 0.6 points and B scores 76.7% ± 0.8. These are 95% intervals."'
          verdict: '"no"'
        solution: The difference of 0.7 has a margin of $\sqrt{0.6^2 + 0.8^2} = 1$. Comparing it with A's margin alone ignores the luck in B's score.

  - id: paired-interval
    type: parts
    tags: [model-comparison, bootstrap]
    lesson: comparing
    let:
      n: pick([5000, 6000])
      lead: pick([0.002, 0.003, 0.004, 0.016])
      neither: uniform(0.1, 0.16)
      cells: multinomial(n, [0.89 - neither, 0.055 - lead / 2, 0.055 + lead / 2, neither])
      order: shuffle(arange(n))
      a: repeat([1, 1, 0, 0], cells)[order]
      b: repeat([1, 0, 1, 0], cells)[order]
      boot: paired_bootstrap(a, b)
    require:
      - cells[2] > cells[1]
      - abs(boot.ci[0]) > 0.6 * boot.se
    data: [a, b]
    prompt: |
      Two models were scored on the same {{ n:,d }} examples. `a` and `b` hold their results in the
      same order, 1 for right and 0 for wrong. A's accuracy is {{ mean(a):.2% }} and B's is
      {{ mean(b):.2% }}.
    parts:
      - id: interval
        type: numeric
        prompt: |
          Give a 95% paired percentile bootstrap interval for B's accuracy minus A's, in percentage
          points, from at least 2,000 resamples.
        answer: 100 * boot.ci
        method: percentile
        unit: percentage points
        decimals: 2
      - id: verdict
        type: choice
        prompt: What do you report, at the 5% level?
        shuffle: false
        choices:
          - text: B is more accurate than A
            correct: boot.ci[0] > 0
            follow: interval[0] > 0
            why: That is the report when the whole interval lies above zero.
          - text: These data do not show a difference
            correct: boot.ci[0] <= 0
            follow: interval[0] <= 0 <= interval[1]
            why: That is the report when the interval includes zero.
          - text: The two models have exactly the same accuracy
            why: An interval that includes zero also includes other values. It cannot show equality.
    hints:
      - Each example has one difference, which is −1, 0 or 1. Resample those.
      - '`mean(resample(b - a, 2000))` gives 2,000 resampled leads, as proportions.'
    solution: |
      Only B is right on {{ cells[2] }} examples and only A on {{ cells[1] }}, a lead of
      {{ 100 * boot.estimate:.2f }} points. In the scratchpad:

      `100 * quantile(mean(resample(b - a, 2000)), [0.025, 0.975])`

      This gives about {{ 100 * boot.ci[0]:.2f }} to {{ 100 * boot.ci[1]:.2f }} points, which
      {{ "excludes zero: the lead is more than the luck of the test set readily explains" if boot.ci[0] > 0 else "includes zero: the lead could be the luck of the test set" }}.

  - id: unpaired-interval
    type: numeric
    tags: [model-comparison, bootstrap]
    lesson: comparing
    let:
      n_a: pick([2000, 2500])
      n_b: pick([3000, 3500])
      rate: uniform(0.7, 0.85)
      a: binomial(1, rate, n_a)
      b: binomial(1, rate + pick([0, 0.01, 0.035, 0.045]), n_b)
      boot: unpaired_bootstrap(a, b)
    require:
      - abs(boot.ci[0]) > 0.5 * boot.se and boot.ci[1] > boot.se
    data: [a, b]
    prompt: |
      Live requests were sent at random to one of two models. A got {{ sum(a):,d }} of {{ n_a:,d }}
      right, and B {{ sum(b):,d }} of {{ n_b:,d }}. `a` and `b` hold the results, 1 for right and 0 for
      wrong.

      Give a 95% percentile bootstrap interval for B's accuracy minus A's, in percentage points, from
      at least 2,000 resamples.
    answer: 100 * boot.ci
    method: percentile
    unit: percentage points
    decimals: 2
    hints:
      - No request was seen by both models, so there is nothing to pair.
      - Resample each list by itself, and subtract the two lists of means.
    solution: |
      The samples are independent, so each is resampled separately:

      `d = mean(resample(b, 2000)) - mean(resample(a, 2000))`

      Then `100 * quantile(d, [0.025, 0.975])` gives about {{ 100 * boot.ci[0]:.2f }} to
      {{ 100 * boot.ci[1]:.2f }} points, around a difference of {{ 100 * boot.estimate:.2f }}. It
      {{ "excludes zero, so B is ahead" if boot.ci[0] > 0 else "includes zero, so these data do not show a difference" }}.
      Scoring both models on the same requests would probably have given a narrower interval.

  - id: mcnemar
    type: parts
    tags: [model-comparison, hypothesis-tests]
    lesson: comparing
    let:
      n: pick([1000, 2000, 3000])
      disagreements: integers(70, 160)
      only_a: round(disagreements / 2 + pick([-1, 1]) * uniform(1, 3.1) * sqrt(disagreements) / 2)
      only_b: disagreements - only_a
      neither: round(n * uniform(0.05, 0.12))
      both: n - only_a - only_b - neither
      test: mcnemar(only_a, only_b)
    require:
      - 0.6 < test.chi2 < 10
      - test.chi2 < 3.5 or test.chi2_corrected > 4
    data: [both, only_a, only_b, neither]
    prompt: |
      Two models were scored on the same {{ n:,d }} examples.

      {{ table(["A right", "A wrong"], [both, only_b], [only_a, neither], headers=["", "B right", "B wrong"]) }}
    parts:
      - id: chi2
        type: numeric
        prompt: What is McNemar's $\chi^2$, without continuity correction?
        answer: test.chi2
        method: uncorrected
        mistakes:
          - name: continuity correction
            answer: test.chi2_corrected
            why: That takes 1 from the gap before squaring. The question asks for no correction.
          - name: z for chi-square
            answer: sqrt(test.chi2)
            why: That is the z statistic. Square it.
      - id: p
        type: numeric
        prompt: What is its p-value, from the chi-square distribution?
        answer: test.p
        method: uncorrected
        follow: 1 - chi2_cdf(chi2, 1)
        mistakes:
          - name: tail doubled
            answer: 2 * test.p
            why: Squaring has already put both directions in the upper tail. Do not double it.
          - name: one tail for two
            answer: test.p / 2
            why: That counts a lead in one direction only. The upper tail of $\chi^2$ covers both.
      - id: verdict
        type: choice
        prompt: At $\alpha = 0.05$, what do you report?
        shuffle: false
        choices:
          - text: A is more accurate
            correct: test.p < 0.05 and only_a > only_b
            follow: p < 0.05 and only_a > only_b
            why: That is the report when the p-value is under 0.05, with A winning most of the disagreements.
          - text: B is more accurate
            correct: test.p < 0.05 and only_b > only_a
            follow: p < 0.05 and only_b > only_a
            why: That is the report when the p-value is under 0.05, with B winning most of the disagreements.
          - text: No difference is shown
            correct: test.p >= 0.05
            follow: p >= 0.05
            why: That is the report when the p-value is 0.05 or more.
    hints:
      - Only two of the four cells say anything about which model is better.
      - The p-value is the area above the statistic, with 1 degree of freedom.
    solution: |
      Only A is right on {{ only_a }} examples and only B on {{ only_b }}, so
      $\chi^2 = {{ abs(only_b - only_a) }}^2/{{ only_a + only_b }} = {{ test.chi2:.2f }}$. The p-value,
      `1 - chi2_cdf({{ abs(only_b - only_a) }}^2 / {{ only_a + only_b }}, 1)`, is {{ test.p:.4f }}.

      {{ "Equally accurate models would rarely split their disagreements so unevenly." if test.p < 0.05 else "Equally accurate models could well split their disagreements like this, which does not prove that they are equal." }}

  - id: what-the-interval-leaves-out
    type: open
    tags: [model-comparison, bootstrap]
    lesson: comparing
    cases:
      - prompt: |
          You train each of two network designs once. A paired bootstrap on the test set puts B's lead at
          0.2 to 0.6 points. A colleague concludes that B's design is better. What has been shown, and does
          it support that conclusion?
        answer: |
          It shows that this trained B beats this trained A on data like the test set, since the interval
          covers the luck of which examples were drawn. It leaves out the luck of training, and another
          seed could move either model by as much as the lead. To compare designs, train each several
          times and compare across the runs.
        points:
          - The interval covers test-set sampling for two fixed models
          - It omits variation between training runs
          - Retrain with several seeds before crediting the design
      - prompt: |
          Two vendors each supply a finished model, which you will use unchanged. On a fresh random sample
          of your traffic, a paired bootstrap puts B's lead at 0.8 to 1.5 points. A colleague concludes that
          B is more accurate on that traffic, without trying other seeds. What has been shown, and does it
          support that conclusion?
        answer: |
          The conclusion is supported. The interval covers the luck of which examples were drawn, and it
          excludes zero. The claim is about these two fixed models, which will not be retrained, so the luck
          of training does not enter. It says nothing about which vendor's next model will be better.
        points:
          - The interval covers test-set sampling, and excludes zero
          - The models are fixed, so other seeds do not matter and the conclusion is supported
      - prompt: |
          You train each of two network designs with 30 seeds, and score every run on the same 200 examples.
          A t interval across the runs puts B's mean lead at 0.4 to 0.8 points. A colleague concludes that
          B's design is better on new data. What has been shown, and does it support that conclusion?
        answer: |
          It shows that B's design does better on these 200 examples, since the interval covers the luck of
          training. It leaves out the luck of the test set, which every run shares. One example is worth 0.5
          points, so the lead could rest on one or two of them. Resample the examples as well as the runs, or
          use a much larger test set.
        points:
          - The interval covers variation between training runs
          - It omits the luck of the 200 shared examples, so the conclusion is not supported
          - Resample the examples too, or get a larger test set

  - id: same-lead-different-evidence
    type: choice
    tags: [model-comparison]
    lesson: lab-paired
    let:
      z: pick([2, 3, 6], 2)
      gains: 12 * integers(4, 11, 2)
      splits: round((gains / z)^2)
      chi2: gains^2 / splits
    require:
      - splits[0] != splits[1]
    prompt: |
      Three models are scored on the same 20,000 examples, each of which has two possible labels.

      {{ table(["B", "C"], gains, splits, headers=["Model", "Lead over A (examples)", "Disagreements with A"]) }}

      Which model gives the stronger evidence of being more accurate than A?
    shuffle: false
    choices:
      - text: B does
        correct: chi2[0] > chi2[1]
        why: McNemar's $\chi^2$ is {{ chi2[0] }} for B and {{ chi2[1] }} for C, and a larger value is stronger evidence.
      - text: C does
        correct: chi2[1] > chi2[0]
        why: McNemar's $\chi^2$ is {{ chi2[1] }} for C and {{ chi2[0] }} for B, and a larger value is stronger evidence.
      - text: The evidence is equally strong
        correct: chi2[0] == chi2[1]
        why: Equal evidence means equal values of McNemar's $\chi^2$. They are {{ chi2[0] }} and {{ chi2[1] }}.
    hints:
      - A lead is noisier when it comes from more disagreements. Which statistic weighs one against the other?
    solution: |
      For B, $\chi^2 = {{ gains[0] }}^2/{{ splits[0] }} = {{ chi2[0] }}$. For C, it is
      ${{ gains[1] }}^2/{{ splits[1] }} = {{ chi2[1] }}$. The lead alone does not settle the matter, because
      its noise grows with the root of the number of disagreements.

  - id: why-pairing-narrows
    type: open
    tags: [model-comparison, bootstrap]
    lesson: lab-paired
    cases:
      - prompt: |
          For two similar models on one test set, the paired interval for their difference is less than
          half as wide as the unpaired one. Where does the extra precision come from, and when would
          pairing gain nothing?
        answer: |
          The models succeed and fail on mostly the same examples, so an easy or hard resample moves both
          scores together and cancels in the difference. The unpaired bootstrap breaks that link and adds
          the two variances in full. Pairing gains nothing if the models' errors are uncorrelated.
        points:
          - The two models' results are positively correlated across examples
          - Shared noise cancels when both are scored on the same resample
          - There is no gain when their errors are uncorrelated
      - prompt: |
          Two models are each about 70% accurate on one test set, and they never fail on the same example.
          The paired interval for their difference comes out wider than the unpaired one. Why, and which
          should you report?
        answer: |
          The results are negatively correlated. A resample that is rich in A's failures is also rich in B's
          successes, so the scores move in opposite directions and their difference varies more. Report the
          paired interval. It imitates how the data arose, and the unpaired one is too narrow here.
        points:
          - The two models' results are negatively correlated, so their luck adds up in the difference
          - Report the paired interval, because the examples are shared
      - prompt: |
          Two models were each scored on their own 5,000 examples. A colleague sorts both lists of 0s and 1s,
          runs a paired bootstrap on them, and gets a much narrower interval than the unpaired one. Why is it
          narrower, and which should you report?
        answer: |
          Sorting lines up the 0s with 0s and the 1s with 1s, which invents a strong correlation between
          unrelated examples. The models share no luck, so there is nothing that ought to cancel. Report the
          unpaired interval.
        points:
          - Sorting creates a correlation that the study did not have
          - Report the unpaired interval, because the examples are separate
