bank: validation
title: Validation

lessons:
  - id: three-sets
    title: Train, validation and test
    needs: [bias-variance/levers, intervals/standard-error]
    seed: 11
    let:
      scores: 100 * binomial(500, 0.8, 20) / 500
      se: 100 * sqrt(0.8 * 0.2 / 500)
      q: normal_cdf(-3 / se)
      chance: 1 - (1 - q)^20
    text: |
      A score is a fair estimate only on data that played no part in making the model. So data is
      split three ways. The **training set** fits the **weights**, the model's coefficients. The
      **validation set** makes choices: which inputs (**features**) to use, which settings, which
      model. The **test set** scores the final choice, once.

      Choosing is a kind of fitting, because the winner is picked partly for its luck. Here are 20
      models, each truly 80% accurate, scored on 500 examples with independent errors:

      {{ scatter(arange(1, 21), scores, x_label="model", y_label="accuracy (%)") + rule(y=80) }}

      The best scored {{ max(scores):.1f }}% and the worst {{ min(scores):.1f }}%, yet on new data both
      are worth 80%. A score that was picked for being high tends to be too high, and one picked for
      being low tends to be too low.

      ## Worked example

      Roughly how often does the best of those 20 models score over 83%? Treat the scores as normal.

      1. An accuracy $p$ on $n$ examples has standard error $\sqrt{p(1-p)/n}$. For 80% on 500, that is
         {{ se:.3f }} percentage points.
      2. The mark is 3/{{ se:.3f }} = {{ 3 / se:.3f }} standard errors above the truth. One model passes
         it with a chance of about `1 - normal_cdf({{ 3 / se:.3f }})`, or {{ q:.4f }}.
      3. The best stays under the mark only if all 20 do. So it passes with a chance of
         $1 - {{ 1 - q:.4f }}^{20} = {{ chance:.2f }}$.

      Similar models share errors, which weakens this effect but does not remove it.

      ## The usual mistake

      "We never trained on the test rows" is not enough. Every decision that is made after looking at
      the test score spends some of the test set in the same way. After enough such decisions, it is
      just another validation set.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      se = np.sqrt(0.8 * 0.2 / 500)
      one = stats.norm.sf(0.83, loc=0.8, scale=se)  # the area above 83%
      print(one)  # {{ q:.4f }}
      print(1 - (1 - one) ** 20)  # {{ chance:.2f }}
      ```

  - id: k-fold
    title: Cross-validation
    needs: [three-sets]
    seed: 1
    let:
      x: shuffle(arange(1, 10))
      y: round(4 + 2 * x + normal(0, 3, 9))
      cv: cross_validate(x, y, folds=3)
      folds: round(cv.fold_mse, 2)
    text: |
      Scoring a model on its own training rows is called **resubstitution**. It rewards memory: a
      model that copies the nearest training row finds each row itself, and makes no error.

      **k-fold cross-validation** cuts the rows into $k$ parts, called **folds**. Each fold is held out
      in turn and predicted by a model fitted to the others, so every row is scored once, by a model
      that never saw it. With one row in each fold, this is **leave-one-out**.

      What is being scored is the **recipe**, the whole procedure that turns rows into a model.
      Afterwards you refit on all the rows and ship that. Each fold's model had only $(k-1)/k$ of the
      rows, so the estimate is **pessimistic** on average: its error is too high. The effect is
      negligible where the learning curve is flat, and large only where it is steep. But if you pick
      the best of many settings, the winner's score is **optimistic**, as on any validation set.

      ## Worked example

      Score a straight line on nine shuffled rows, in three folds.

      {{ table(repeat([1, 2, 3], 3), x, y, round(cv.predictions, 2), headers=["fold", "x", "y", "prediction"]) }}

      1. Fit a line to folds 2 and 3, and predict fold 1. The mean squared error is {{ folds[0]:.2f }}.
      2. Holding out fold 2 gives {{ folds[1]:.2f }}, and holding out fold 3 gives {{ folds[2]:.2f }}.
      3. Report the mean of these scores, {{ mean(folds):.2f }}, and their sample SD, {{ sd(folds):.2f }}.

      Resubstitution gives {{ cv.train_rmse^2:.2f }}, which flatters the line.

      ## The usual mistake

      Fold scores are often treated as independent. The folds share training rows, so
      $\text{SD}/\sqrt{k}$ is only a rough standard error, and often too small. Repeating the whole
      procedure and dividing by the root of the number of scores is far worse. Repeats average away the
      luck of the split, but not the luck of which rows you have.

      ## In Python

      These rows are already shuffled. For independent rows that come sorted, use
      `KFold(3, shuffle=True)`.

      ```python
      import numpy as np
      from sklearn.linear_model import LinearRegression
      from sklearn.model_selection import KFold, cross_val_score

      X = np.array([{{ x }}]).reshape(-1, 1)
      y = np.array([{{ y }}])
      mse = -cross_val_score(
          LinearRegression(), X, y,
          cv=KFold(3), scoring="neg_mean_squared_error",
      )
      print(mse)  # {{ cv.fold_mse:.2f }}
      print(mse.mean())  # {{ cv.mse:.2f }}
      ```

  - id: leakage
    title: Leakage
    needs: [k-fold]
    seed: 1
    let:
      features: normal(0, 1, [1000, 100])
      y: arange(100) % 2
      kept: argsort(abs(corr(features, y)))[-20:]
      guesses: cross_validate(transpose(features[kept]), y, folds=5).predictions > 0.5
      leaky: mean(guesses == y)
      chance: mean(y)
    text: |
      **Leakage** is information that helps a model in evaluation but will not be there in use. It
      usually makes scores too good, and cross-validation does not detect it. Three routes are common.

      - **Preprocessing.** Filling in gaps and selecting features learn from data. So does scaling:
        to **standardise** a feature is to subtract its mean and divide by its SD. Fit these steps
        on the training rows alone, afresh in every fold, then apply them to the held-out rows.
        The leak from scaling or filling is usually small. The leak from a step that uses the
        **label**, the outcome to be predicted, can be huge.
      - **Duplicates.** Copies of a row, or rows from one user, land on both sides of a random split,
        and the model is rewarded for recognising them. If it gets 900 of 1,000 test rows right, but 400
        of those 900 are copies, it scores only $500/600 = 83\%$ on the new rows. Remove copies. If the
        model will meet new users, keep each user's rows on one side.
      - **Time.** A random split lets a forecasting model learn from the future. Train on the past,
        score on what came next, and use only features known at the moment of prediction.

      The rule behind all three is to make the split imitate the way the model will be used.

      ## Worked example

      Take 100 rows, half labelled 1 and half 0, with 1,000 features of pure noise. No model can expect to do
      better than {{ chance:.0% }} on new rows.

      1. Using all 100 rows, keep the 20 features that are most correlated with the label.
      2. Cross-validate a linear model on those 20. Its accuracy is {{ leaky:.0% }}.
      3. Those {{ 100 * (leaky - chance):.0f }} extra points are all leakage. The features were kept
         because they happened to match these labels, including the held-out ones.

      ## The usual mistake

      People prepare the whole table first and split it afterwards. That is safe only for a step that
      learns nothing from other rows, such as taking each value's logarithm.

      ## In Python

      A pipeline refits each of its steps inside every fold, which stops this leak.

      ```python
      import numpy as np
      from sklearn.feature_selection import SelectKBest
      from sklearn.linear_model import RidgeClassifier
      from sklearn.model_selection import cross_val_score
      from sklearn.pipeline import make_pipeline

      X = np.random.default_rng(0).normal(size=(100, 1000))
      y = np.arange(100) % 2
      select, model = SelectKBest(k=20), RidgeClassifier()

      leaky = cross_val_score(model, select.fit_transform(X, y), y)
      honest = cross_val_score(make_pipeline(select, model), X, y)
      print(leaky.mean())  # about {{ leaky:.2f }} ± 0.2
      print(honest.mean())  # about {{ chance:.2f }} ± 0.2
      ```

  - id: penalties
    title: Ridge and lasso
    needs: [k-fold, regression/coefficient-errors]
    seed: 1
    let:
      w: linspace(-3, 3, 25)
      x: arange(1, 6)
      y: round(2 + 2.5 * x + uniform(-2, 2, 5))
      sxy: 4 * cov(x, y)
      slope: sxy / 10
    text: |
      A **penalty** on large coefficients accepts some bias to cut variance. With RSS the residual sum
      of squares, **ridge** minimises $\text{RSS} + \lambda \sum w^2$ and **lasso** minimises
      $\text{RSS} + \lambda \sum |w|$, where the $w$ are the coefficients other than the intercept. You
      choose the penalty's strength, $\lambda$, by cross-validation.

      Take one feature, or several uncorrelated ones, with $S_{xx} = \sum (x - \bar x)^2$.

      - Ridge multiplies the least-squares slope by $c = S_{xx}/(S_{xx} + \lambda)$. If the true slope
        is $w$, the bias is $(c-1)w$, and the variance is $c^2$ times what it was.
      - Lasso moves the slope towards zero by $\lambda/(2S_{xx})$, and stops if it gets there. So it can
        drop features altogether.

      {{ line(w, w / 3, label="ridge", x_label="least-squares slope", y_label="penalised slope") + line(w, sign(w) * max(abs(w) - 1, 0), label="lasso") }}

      Each penalty amounts to a **prior**, a distribution that says which coefficients you find
      plausible before seeing data. With normal noise, ridge finds the most probable coefficients under
      a normal prior centred on zero. Lasso does so under a **Laplace** prior, which has a sharp peak at
      zero and heavier tails. For the same noise, a larger $\lambda$ means a narrower prior.

      ## Worked example

      The inputs are {{ x }} and the outcomes are {{ y }}. Take $\lambda = 20$, as in the plot.

      1. $S_{xx} = 10$, and $S_{xy} = \sum (x - \bar x)(y - \bar y) = {{ sxy }}$. The least-squares slope
         is {{ sxy }}/10 = {{ slope }}.
      2. Ridge multiplies it by $10/(10 + 20)$, which gives {{ slope / 3:.3f }}.
      3. Lasso takes off $20/(2 \times 10) = 1$, which gives {{ slope - 1 }}. A slope between −1 and 1
         becomes exactly 0.

      ## The usual mistake

      A coefficient's size depends on its feature's units, and so does its penalty. A length in
      kilometres needs 1,000 times the coefficient that it needs in metres, and is shrunk much harder.
      With several features in different units, standardise them first.

      ## In Python

      scikit-learn calls the strength `alpha`. Its lasso divides the RSS by $2n$, so pass it
      $\lambda/(2n)$.

      ```python
      import numpy as np
      from sklearn.linear_model import Lasso, Ridge

      X = np.array([{{ x }}]).reshape(-1, 1)
      y = np.array([{{ y }}])
      print(Ridge(alpha=20).fit(X, y).coef_)  # {{ ridge(x, y, 20).coef[0]:.3f }}
      print(Lasso(alpha=20 / (2 * len(y))).fit(X, y).coef_)  # {{ lasso(x, y, 2).coef[0]:.3f }}
      ```

  - id: early-stopping
    title: Early stopping
    needs: [penalties]
    seed: 1
    let:
      epoch: arange(0, 101, 2)
      train: 0.15 + 0.75 * exp(-epoch / 18)
      held: 0.25 + 0.7 * exp(-epoch / 18) + 0.003 * epoch
      losses: (integers(30, 50) + [30, 17, 8, 10, 3, 0, 2, 5, 9] + integers(0, 2, 9)) / 100
    text: |
      Many models are trained in small steps, each of which lowers the **loss**, a measure of error such
      as the MSE. One pass through the training rows is an **epoch**. Such a model tends to learn broad
      patterns first and the noise in its rows later. Training loss keeps falling. Validation loss
      falls, levels off, and often rises again.

      {{ line(epoch, train, label="training", x_label="epoch", y_label="loss") + line(epoch, held, label="validation") }}

      **Early stopping** keeps the weights from the epoch with the lowest validation loss, which here is
      about epoch {{ epoch[argmin(held)] }}. If that loss is still falling at the end, train for longer.

      Stopping early keeps the weights near where they started. If they start near zero, it acts much
      like a ridge penalty, with fewer epochs for a larger $\lambda$: more bias and less variance. In
      **fine-tuning**, you start from a model that was trained on other data, so stopping early holds
      the weights near that model's, and not near zero.

      ## Worked example

      Real curves are noisy, so you wait for a few epochs without a new low before you stop. That number
      is the **patience**. Take a patience of 3, and these validation losses:

      {{ table(epoch=arange(1, 10), loss=losses) }}

      1. At epoch 4 the loss rises from {{ losses[2]:.2f }} to {{ losses[3]:.2f }}. That is only one epoch
         without a new low, so carry on.
      2. Epoch 6 sets a low of {{ losses[5]:.2f }}. Epochs 7, 8 and 9 all fail to beat it, so stop.
      3. Go back to the weights from epoch 6. The last ones have a loss of {{ losses[8]:.2f }}.

      ## The usual mistake

      The lowest validation loss is often reported as the model's score. It was picked as the best of
      many noisy readings, so it is too low on average. Take the final score from the test set.

      ## In Python

      scikit-learn's `MLPRegressor(early_stopping=True)` has a version of this rule built in. It sets
      aside a random tenth of the training rows for validation, takes its patience from
      `n_iter_no_change`, and goes back to the best weights. That random split does not suit rows that
      are grouped, or ordered in time. Written out for the losses above, the rule is:

      ```python
      import numpy as np

      losses = [{{ losses }}]
      patience = 3
      for epoch in range(1, len(losses) + 1):
          best = np.argmin(losses[:epoch]) + 1
          if epoch - best >= patience:
              break
      print(best, losses[best - 1])  # epoch {{ argmin(losses) + 1 }}, loss {{ min(losses):.2f }}
      ```

questions:
  - id: which-set-chooses
    type: choice
    tags: [validation]
    lesson: three-sets
    prompt: |
      You have training, validation and test sets. You want a good model, and a fair estimate of its
      error. Which set do you use to {{ task }}?
    shuffle: false
    choices:
      - text: The training set
        correct: job == "fit"
        why: The training set fits the weights of each candidate. Its scores favour the most flexible one, so it cannot choose or judge.
      - text: The validation set
        correct: job == "choose"
        why: The validation set chooses among fitted candidates. The winner's score there includes some luck.
      - text: The test set
        correct: job == "judge"
        why: The test set judges the final model. Its score is fair only while it has no say in the fit or the choice.
    cases:
      - let: {task: '"pick one of six polynomial degrees"', job: '"choose"'}
      - let: {task: '"work out the error that you will promise to a customer"', job: '"judge"'}
      - let: {task: '"estimate the intercept and slopes of each candidate regression"', job: '"fit"'}
      - let: {task: '"put a confidence interval on the accuracy of the model that you will ship"', job: '"judge"'}
      - let: {task: '"decide whether the model with a new feature should replace the one without it"', job: '"choose"'}
      - let: {task: '"supply the stored rows that each candidate nearest-neighbour model averages"', job: '"fit"'}

  - id: best-of-many
    type: parts
    tags: [validation, selection]
    lesson: three-sets
    let:
      p: pick([0.7, 0.75, 0.8, 0.85, 0.9])
      # With more examples or models, rounding the SE to three decimals is more than a near miss.
      n: pick([300, 400, 500, 600, 800])
      m: pick([5, 10, 15, 20])
      margin: pick([2, 3, 4])
      points: 100 * sqrt(p * (1 - p) / n)
      q: normal_cdf(-margin / points)
      chance: 1 - (1 - q)^m
    require:
      - 1.3 < margin / points < 2.6
      - 0.15 < chance < 0.9
    data: [p, n, m, margin]
    prompt: |
      You compare {{ m }} models on a validation set of {{ n:,d }} examples. Unknown to you, every one
      has a true accuracy of {{ p:.0% }}. Treat their scores as independent and normal.
    parts:
      - id: se
        type: numeric
        prompt: What is the standard error of one model's accuracy, in percentage points?
        answer: points
        unit: percentage points
        decimals: 2
        mistakes:
          - name: SD for SE
            answer: 100 * sqrt(p * (1 - p))
            why: That is the SD of a single right-or-wrong outcome. Divide by $\sqrt{n}$.
      - id: lucky
        type: numeric
        prompt: |
          What is the probability that the best score exceeds {{ 100 * p + margin }}%? Use no
          continuity correction.
        answer: chance
        decimals: 2
        follow: 1 - normal_cdf(margin / se)^m
        mistakes:
          - name: one model for the best
            answer: q
            why: That is the chance for one model named in advance. The best has {{ m }} tries.
          - name: none for at least one
            answer: 1 - chance
            why: That is the chance that no model gets there. Take it from 1.
    hints:
      - An accuracy is a proportion. How many standard errors above the truth is the mark?
      - The best score stays under the mark only if all {{ m }} scores do.
    solution: |
      The standard error is $\sqrt{{{ p }} \times {{ 1 - p }} / {{ n }}}$, or {{ points:.2f }} points.
      The mark is {{ margin / points:.2f }} standard errors above the truth, so one model passes it
      with probability {{ q:.6f }}. At least one of {{ m }} does with probability
      $1 - {{ 1 - q:.6f }}^{ {{ m }} } = {{ chance:.2f }}$.

      That is how often the winner looks over {{ margin }} points better than it is, by luck alone.

  - id: spent-test-set
    type: choice
    tags: [validation, selection]
    lesson: three-sets
    prompt: |
      {{ story }}

      No test row was ever trained on. As an estimate of accuracy on fresh data from the same source,
      what is that score?
    shuffle: false
    choices:
      - text: Too high on average
        correct: lean > 0
        why: A score runs high when it was selected for being high on those same rows.
      - text: Right on average
        correct: lean == 0
        why: A score is fair when the test rows had no say in which model or figure is reported.
      - text: Too low on average
        correct: lean < 0
        why: A score runs low when it was selected for being low on those same rows.
    cases:
      - let:
          story: '"For six months, a team has kept each change to a model only if the test score rose. The score has crept up to 91%."'
          lean: 1
        solution: The test rows decided which changes survived, which is fitting too. Some of the gain may be real, but only new rows can say how much.
      - let:
          story: '"A team tries 300 models and picks the best on a validation set. That model then scores 91% on a separate test set."'
          lean: 0
        solution: The search used up the validation set. The winner's luck there does not carry over to the test set.
      - let:
          story: '"A model is scored on 40 test examples from each of 60 similar shops. A report singles out the worst shop, and gives 68% as the accuracy there."'
          lean: -1
        solution: On 40 examples each, the worst of 60 scores owes much to bad luck. Fresh examples from that shop will probably score higher.
      - let:
          story: '"A script logs the test score of every run, but nobody reads the log until one run has been chosen by its validation score. Its test score is 86%."'
          lean: 0
        solution: Computing a test score spends nothing. Acting on it does, and here no decision depended on it.
      - let:
          story: '"In a contest, 800 teams each submit one model, without ever seeing the test set. The winner is the one with the top test score, 94%."'
          lean: 1
        solution: No team fitted the test rows, but the contest chose by them. The top score of 800 probably includes good luck.
      - let:
          story: '"A cautious team scores one finished model on five separate random test sets, and publishes the lowest score, 82%."'
          lean: -1
        solution: All five scores estimate the same accuracy, so their mean is fair and their minimum is the unluckiest.

  - id: why-a-third-set
    type: open
    tags: [validation, selection]
    lesson: three-sets
    cases:
      - prompt: |
          A colleague tuned 200 configurations on a validation set and wants to publish the winner's
          validation score: "The model never trained on those rows." Is that sound? What should be
          published?
        answer: |
          No. Each score is true performance plus noise, and taking the best of 200 favours those whose
          noise was kind, so the winning score is biased upwards. Score the winner once on a test set that
          had no part in the choice, and publish that with its interval.
        points:
          - Picking the maximum selects for luck as well as quality
          - So the winner's validation score is optimistic
          - Publish one score from an untouched test set
      - prompt: |
          A colleague fixed a model's features and settings before seeing any data, trained it on a random
          80% of the rows, and scored it once on the rest. She wants to publish that score, although she
          had no validation set. Is that sound? When is a third set needed?
        answer: |
          Yes. The held-out rows had no say in the fit or in any choice, so they are a true test set. A
          third set is needed once held-out scores are used to choose among models or settings, because the
          winner's score on the set that chose it is optimistic.
        points:
          - It is sound, since the held-out rows influenced no choice
          - A third set is needed once held-out scores are used to choose
      - prompt: |
          A colleague's chosen model had a disappointing test score. He scored the next nine candidates on
          the test set too, and wants to publish the best: "Each model saw the test set only once." Is that
          sound? What should he do now?
        answer: |
          No. The test scores chose among ten models, so the test set has become a validation set, and its
          best score is optimistic. He can score his new choice on fresh rows, or publish the first model
          with its own score. Failing that, he must say how the figure was selected.
        points:
          - The test set has now made a choice, however few times each model saw it
          - So the best of the ten scores is optimistic
          - A fair score for the new choice needs fresh rows

  - id: memory-against-held-out
    type: parts
    tags: [cross-validation, overfitting]
    lesson: k-fold
    let:
      x: cumsum(shuffle(arange(1, 8))[:5])
      y: round(10 + 0.5 * x + normal(0, 3, 5))
      gaps: abs(reshape(x, 5, 1) - x)
      by_distance: y[argsort(gaps)]
      fitted: mean(by_distance[:, :k])
      guess: mean(by_distance[:, 1:k + 1])
      own: mean((y - fitted)^2)
      mse: mean((y - guess)^2)
    require:
      - 4 < mse < 50
      - mse - own > 1
      - all(sort(gaps)[:, 2] < sort(gaps)[:, 3])
    data: [x, y]
    prompt: |
      A model predicts {{ model }}.

      {{ table(x=x, y=y) }}
    cases:
      - let: {k: 1, model: '"the y of the training row whose x is closest"'}
      - let: {k: 2, model: '"the mean y of the two training rows whose x is closest"'}
      - let: {k: 5, model: '"the mean y of all its training rows, whatever the x"'}
    parts:
      - id: resubstitution
        type: numeric
        prompt: Trained on all five rows and scored on the same five, what is its mean squared error?
        answer: own
        decimals: 2
        mistakes:
          - name: held-out for training error
            answer: mse
            why: That leaves each row out. Here the row is in the training set, and helps to predict itself.
      - id: loo
        type: numeric
        prompt: What is its mean squared error under leave-one-out cross-validation?
        answer: mse
        decimals: 2
        mistakes:
          - name: sum for mean
            answer: 5 * mse
            why: That is the sum of the squared errors. Divide by the five rows.
          - name: root for square
            answer: sqrt(mse)
            why: That is the root of the mean squared error.
          - name: absolute for squared error
            answer: mean(abs(y - guess))
            why: That is the mean absolute error. Square each error before averaging.
    hints:
      - When a row is in the training set, its own $y$ goes into its prediction.
      - For leave-one-out, cover each row in turn and predict it from the other four.
    solution: |
      In resubstitution, each row helps to predict itself. Left out, it must rely on the others.

      {{ table(x, y, fitted, guess, headers=["x", "y", "prediction when kept in", "prediction when left out"]) }}

      The mean squared errors are {{ own:.2f }} and {{ mse:.2f }}. The first is partly or wholly memory,
      so the second is the one that estimates the error on new rows.

  - id: score-and-spread
    type: parts
    tags: [cross-validation]
    lesson: k-fold
    let:
      scores: round(normal(uniform(72, 90), uniform(1.5, 3), 5), 1)
    require:
      - 1.2 < sd(scores) < 4
      - max(scores) < 98
    data: [scores]
    prompt: |
      Cross-validation on five equal folds gave these accuracies, which `scores` holds.

      {{ table(arange(1, 6), scores, headers=["fold", "accuracy (%)"]) }}
    parts:
      - id: score
        type: numeric
        prompt: What is the cross-validated accuracy?
        answer: mean(scores)
        unit: '%'
        decimals: 1
        mistakes:
          - name: best fold for the mean
            answer: max(scores)
            why: That is the luckiest fold. Every fold counts equally.
      - id: spread
        type: numeric
        prompt: What is the sample standard deviation of the fold scores (dividing by $k - 1$), in points?
        answer: mean_ci(scores).sd
        unit: percentage points
        decimals: 2
    hints:
      - Treat the five scores as a small sample.
    solution: |
      The mean is {{ mean(scores):.2f }}%. The squared deviations from it add up to
      {{ 4 * var(scores):.3f }}, so the SD is $\sqrt{{{ 4 * var(scores):.3f }} / 4} = {{ sd(scores):.2f }}$
      points. In the scratchpad: `mean(scores)` and `sd(scores)`.

      One recipe scored from {{ min(scores):.1f }}% to {{ max(scores):.1f }}% depending on the rows
      held out. A single split could have shown you either end.

  - id: slight-pessimism
    type: choice
    tags: [cross-validation]
    lesson: k-fold
    prompt: |
      {{ story }}

      The rows are independent. On average, how does the cross-validated error compare with the shipped
      model's error on new data?
    shuffle: false
    choices:
      - text: It is noticeably higher
        correct: lean > 0
        why: The estimate runs high when the scored models had fewer rows than the shipped one, and those rows matter.
      - text: It is practically the same
        correct: lean == 0
        why: The two agree when the scored models are about as good as the shipped one, and the score chose nothing.
      - text: It is noticeably lower
        correct: lean < 0
        why: The estimate runs low when it was picked as the best of many, or when the scored models were better trained than the shipped one.
    cases:
      - let:
          story: '"You run 3-fold cross-validation of one fixed recipe on 90 rows, then refit on all 90 and ship. Held-out error is still falling steeply at that size."'
          lean: 1
        solution: Each scored model learnt from 60 rows. The shipped one has half as many again, so it tends to do better.
      - let:
          story: '"You run 5-fold cross-validation of one fixed recipe on a million rows, then refit on them all and ship. The learning curve is flat beyond 50,000 rows."'
          lean: 0
        solution: Each scored model learnt from 800,000 rows. On a flat curve, the last 200,000 add almost nothing.
      - let:
          story: '"You run 10-fold cross-validation of 2,000 quite different recipes on 150 rows. You refit the one with the lowest error on all 150 and ship it. Its learning curve is nearly flat at that size."'
          lean: -1
        solution: The lowest of 2,000 noisy estimates includes good luck. With a flat curve, there is little pessimism to offset that.
      - let:
          story: '"You run leave-one-out cross-validation of one fixed recipe on 2,000 rows, then refit on all 2,000 and ship. Doubling the rows is expected to cut the error by a fifth."'
          lean: 0
        solution: The curve is still falling, but each scored model learnt from 1,999 rows. One more row makes almost no difference.
      - let:
          story: '"You run 10-fold cross-validation of one fixed recipe on a random 500 of your rows, to save time. You then fit it to all 20,000 and ship. Held-out error is still falling steeply at 500 rows."'
          lean: 1
        solution: The estimate describes models that learnt from 450 rows. The shipped model is much further down the learning curve.
      - let:
          story: '"You run 10-fold cross-validation of one fixed recipe on 1,000 rows. To fit a small device, the shipped model is trained on a random 100 of them. Held-out error falls steeply between those sizes."'
          lean: -1
        solution: The estimate describes models that learnt from 900 rows. The shipped one has only 100, so it tends to do worse.

  - id: folds-are-not-independent
    type: choice
    tags: [cross-validation, standard-error]
    lesson: k-fold
    prompt: |
      {{ story }}

      The rows are independent. As a 95% interval for accuracy on new data, what do you make of it?
    shuffle: false
    choices:
      - text: It is far too narrow
        correct: width < 0
        why: An interval is too narrow when it counts reused rows as new evidence.
      - text: It is about the right width
        correct: width == 0
        why: The width is right when the standard error counts each independent test row once.
      - text: It is far too wide
        correct: width > 0
        why: An interval is too wide when it gives the error of one small part for the average of them all.
    cases:
      - let:
          story: '"A report repeats 10-fold cross-validation 100 times on the same 300 rows, reshuffling each time. It gives the mean of the 1,000 fold scores ± 1.96 × SD/√1000."'
          width: -1
        solution: Reshuffling averages away the luck of the split, not the luck of the sample. The report acts as if it had scored 30,000 different rows.
      - let:
          story: '"A report scores one finished model on 50 separate random batches of 200 unseen rows. It gives the mean of the 50 scores ± 1.96 × SD/√50."'
          width: 0
        solution: Unlike folds, these batches share no rows and train nothing. Their scores are independent, so dividing by √50 is right.
      - let:
          story: '"A report runs 20-fold cross-validation of a simple model, whose fit hardly changes between folds, on 10,000 rows. It gives the mean of the 20 fold scores ± 1.96 × SD."'
          width: 1
        solution: The SD is the luck of one fold of 500 rows, but the mean rests on 10,000. With so steady a fit the folds are nearly independent, so the interval is about √20, or 4.5, times too wide.
      - let:
          story: '"A report scores one finished model on 400 random halves of one test set of 500 rows. It gives the mean of the 400 scores ± 1.96 × SD/√400."'
          width: -1
        solution: Every score reuses the same 500 rows. More halves shrink this interval towards nothing, while the luck of those 500 rows remains.
      - let:
          story: '"A report picks a model by cross-validation, and then scores it once on 2,000 further rows. It gives that accuracy, p, ± 1.96 × √(p(1 − p)/2000)."'
          width: 0
        solution: The folds only chose the model. Its score comes from 2,000 independent rows that had no part in that choice.
      - let:
          story: '"A report scores one finished model on 25 separate random batches of 100 unseen rows. It gives the overall accuracy, p, ± 1.96 × √(p(1 − p)/100)."'
          width: 1
        solution: The overall accuracy rests on 2,500 independent rows. Using the size of one batch makes the interval five times too wide.

  - id: scale-inside-the-fold
    type: choice
    tags: [leakage, cross-validation]
    lesson: leakage
    prompt: '{{ step }} Do the held-out rows leak into the fit?'
    shuffle: false
    choices:
      - text: They do not leak into it
        correct: leak == "none"
        why: Nothing leaks when every step either learns from the training folds alone, or learns nothing from the data.
      - text: They leak, but probably move the score very little
        correct: leak == "small"
        why: The leak is usually small when the held-out rows only nudge a summary of a feature, and their labels are not used.
      - text: They leak, and may make the score far too good
        correct: leak == "large"
        why: The leak can be huge when the held-out labels help to choose or build the features.
    cases:
      - let:
          step: '"You standardise each feature by its mean and SD over all 10,000 rows, and then cross-validate a nearest-neighbour model."'
          leak: '"small"'
        solution: The held-out rows helped to set each mean and SD, though these hardly change without them. Fit the scaler inside each fold.
      - let:
          step: '"From 5,000 genes, you keep the 30 that are most correlated with the label over all 80 rows. You then cross-validate a model on those."'
          leak: '"large"'
        solution: The genes were chosen for matching the very labels on which they are then scored. Pure noise can look accurate in this way.
      - let:
          step: '"In each round of cross-validation, you find each feature''s mean and SD on the training folds. You use those same figures to scale the held-out fold."'
          leak: '"none"'
        solution: The scaler is part of the model. It is fitted to the training rows and applied unchanged, as it will be in use.
      - let:
          step: '"Your 5,000 rows come from 3,000 postcodes. You replace each postcode with the mean label of all its rows, and then cross-validate."'
          leak: '"large"'
        solution: Most postcodes have only a row or two, so the new feature is close to a copy of the row's own label.
      - let:
          step: '"You replace every income in all 10,000 rows with its logarithm, and then cross-validate."'
          leak: '"none"'
        solution: A logarithm uses only the value in its own row. It gives the same result before the split as after it.
      - let:
          step: '"Age is missing from 2% of your 20,000 rows. You fill the gaps with the mean age over all the rows, and then cross-validate."'
          leak: '"small"'
        solution: The held-out ages went into that mean, but the training folds alone give almost the same one. Fill the gaps inside each fold.

  - id: copies-in-the-test-set
    type: numeric
    tags: [leakage]
    lesson: leakage
    let:
      n: pick([1000, 1500, 2000, 2500])
      copies: round(n * uniform(0.2, 0.45), -1)
      right: copies + binomial(n - copies, uniform(0.65, 0.86))
      honest: 100 * (right - copies) / (n - copies)
    data: [n, right, copies]
    prompt: |
      A classifier gets {{ right:,d }} of {{ n:,d }} test rows right. You then find that
      {{ copies:,d }} of the test rows are copies of training rows, and that it got all of those right.

      What is its accuracy on the rows that it had not seen?
    answer: honest
    unit: '%'
    decimals: 1
    mistakes:
      - name: leaked rows kept
        answer: 100 * right / n
        why: That still counts the copies, which test only memory.
      - name: copies left in the total
        answer: 100 * (right - copies) / n
        why: That counts the copies as errors. Take them out of the total too.
    hints:
      - Remove the copies from both the right answers and the total.
    solution: |
      Without the copies it got {{ right - copies:,d }} of {{ n - copies:,d }} right, which is
      {{ honest:.1f }}%. The reported {{ right / n:.1% }} overstates its accuracy on new rows by about
      {{ 100 * right / n - honest:.0f }} points.

  - id: split-by-patient
    type: choice
    tags: [leakage]
    lesson: leakage
    prompt: '{{ story }} Which test set best imitates that use?'
    choices:
      - text: A random fifth of the {{ rows }}
        correct: split == "random"
        why: A random split imitates use on further {{ rows }} from the same {{ groups }} and the same period.
      - text: All the {{ rows }} from a random fifth of the {{ groups }}
        correct: split == "group"
        why: A split by group imitates use on {{ groups }} that the model has never met.
      - text: The latest fifth of the {{ rows }}
        correct: split == "time"
        why: A split by time imitates use on the future of {{ groups }} that the model already knows.
    cases:
      - let:
          story: '"You have 10,000 scans from 500 patients, each of whom was scanned throughout one study. One patient''s scans look much alike. The model will be used on new patients."'
          rows: '"scans"'
          groups: '"patients"'
          split: '"group"'
      - let:
          story: '"You have three years of daily sales records from 40 shops. The model will forecast the coming months at those shops."'
          rows: '"records"'
          groups: '"shops"'
          split: '"time"'
      - let:
          story: '"A closed archive holds 200,000 dated pages by 30 clerks. You have transcribed a random 10,000 of the pages, and the model will read the rest."'
          rows: '"transcribed pages"'
          groups: '"clerks"'
          split: '"random"'
      - let:
          story: '"You have two years of payments at 300 merchants, and the tricks of fraudsters keep changing. The model will screen next quarter''s payments at those merchants."'
          rows: '"payments"'
          groups: '"merchants"'
          split: '"time"'
      - let:
          story: '"Sixty speakers each recorded 200 voice clips, all on the same afternoon. The model will answer calls from the general public."'
          rows: '"clips"'
          groups: '"speakers"'
          split: '"group"'
      - let:
          story: '"A disk fault erased the labels from a random third of last year''s photos from 50 cameras. You will train on the labelled photos, and restore the lost labels."'
          rows: '"labelled photos"'
          groups: '"cameras"'
          split: '"random"'

  - id: shuffled-time
    type: open
    tags: [leakage]
    lesson: leakage
    cases:
      - prompt: |
          A model forecasts next week's demand from three years of daily sales. It scores well under
          shuffled 5-fold cross-validation. Can you trust that score? Say why, and what you would change,
          if anything.
        answer: |
          No. Shuffling puts the days just before and after each held-out day into training, so the model
          only had to fill gaps in a period it already knew. After launch it must predict a future it has
          not seen. Train up to a date, score on the following week with only the features known by that
          date, and repeat with later dates.
        points:
          - Shuffled folds let the model learn from neighbouring and later days
          - That information is missing in real use, so the score is probably optimistic
          - Split by time, always training on the past and scoring on what follows
      - prompt: |
          A model predicts, on the day of an order, whether it will be returned. It was trained on 2023
          and scores well on 2024. One feature is the customer's total number of refunds, read from
          today's database. Can you trust that score? Say why, and what you would change, if anything.
        answer: |
          No. The split follows time, but the feature does not. Today's total includes refunds made after
          the order, even the refund for that very order, so it partly reveals the label. Rebuild the
          feature as it stood on the day of each order, then train and score again.
        points:
          - The feature includes events after the moment of prediction, even the outcome itself
          - So the score is optimistic, despite the split by time
          - Compute each feature as it stood on the day of the order
      - prompt: |
          A fixed recipe forecasts next week's demand, and will be refitted every week. For each of the
          last 52 weeks, it was fitted to earlier weeks alone and scored on that week, with only features
          known beforehand. Can you trust the mean score? Say why, and what could still go wrong.
        answer: |
          Yes. No forecast used anything from its own future, and the procedure imitates the weekly use. A
          scored week does join the training rows for later weeks, but that also happens in use. The score
          can still mislead if next year's demand behaves differently from last year's.
        points:
          - It is sound, since each forecast used only what was known at the time
          - The future may still differ from the period that was scored

  - id: raise-the-penalty
    type: choice
    tags: [regularisation, bias-variance]
    lesson: penalties
    prompt: '{{ change }} What is the likely account?'
    shuffle: false
    choices:
      - text: Variance fell by more than bias² rose
        correct: stronger and better
        why: This is what happens when a stronger penalty lowers the error on new data.
      - text: Variance fell by less than bias² rose
        correct: stronger and not better
        why: This is what happens when a stronger penalty raises the error on new data.
      - text: Variance rose by more than bias² fell
        correct: not stronger and not better
        why: This is what happens when a weaker penalty raises the error on new data.
      - text: Variance rose by less than bias² fell
        correct: not stronger and better
        why: This is what happens when a weaker penalty lowers the error on new data.
    cases:
      - let:
          change: '"A linear model with 80 features is fitted to 120 rows. You move from least squares to ridge, and the cross-validated error halves."'
          stronger: true
          better: true
        solution: Least squares has no penalty. Shrunken coefficients are off target on average, but move less from sample to sample, and here the trade paid.
      - let:
          change: '"You change the penalty of a lasso, and it keeps 95 features in place of 12. The cross-validated error doubles."'
          stronger: false
          better: false
        solution: Keeping more features means a weaker penalty. The extra coefficients mostly follow noise.
      - let:
          change: '"You change the penalty of a ridge fit, and its coefficients become much smaller. The cross-validated error doubles."'
          stronger: true
          better: false
        solution: Smaller coefficients mean a stronger penalty. The fit is steadier, but it now shrinks real effects too far.
      - let:
          change: '"You change the penalty of a ridge fit, and its training error falls. The cross-validated error halves."'
          stronger: false
          better: true
        solution: Training error falls only when the penalty is weakened. The old penalty was so strong that the model underfitted.

  - id: ridge-slope
    type: parts
    tags: [regularisation]
    lesson: penalties
    let:
      x: sort(shuffle(arange(1, 11))[:5])
      y: round(uniform(2, 6) + uniform(1.2, 3) * x + normal(0, 1.5, 5), 1)
      penalty: pick([10, 15, 20, 30, 50])
      sxx: 4 * var(x)
      sxy: 4 * cov(x, y)
      plain: ols(x, y).slope
      shrunk: ridge(x, y, penalty).coef[0]
    require:
      - sxx > 20
      - plain > 1
    data: [x, y, penalty]
    prompt: |
      Fit a line to these points, with an unpenalised intercept and without rescaling $x$.

      {{ table(x=x, y=y) }}
    parts:
      - id: slope
        type: numeric
        prompt: What is the least-squares slope?
        answer: plain
        decimals: 2
      - id: ridge
        type: numeric
        prompt: What slope $w$ minimises $\text{RSS} + \lambda w^2$ with $\lambda = {{ penalty }}$?
        answer: shrunk
        decimals: 2
        follow: slope * sxx / (sxx + penalty)
        mistakes:
          - name: variance for sum of squares
            answer: cov(x, y) / (var(x) + penalty)
            why: That adds $\lambda$ to the variance of $x$. It belongs with the sum of squares, $S_{xx}$.
          - name: uncentred sums
            answer: sum(x * y) / (sum(x^2) + penalty)
            why: That forces the line through the origin. Subtract the means first.
    hints:
      - Find $S_{xx} = \sum (x - \bar x)^2$ and $S_{xy} = \sum (x - \bar x)(y - \bar y)$.
      - Least squares divides $S_{xy}$ by $S_{xx}$. Ridge makes the divisor larger.
    solution: |
      $S_{xx} = {{ sxx:.1f }}$ and $S_{xy} = {{ sxy:.2f }}$, so least squares gives
      $S_{xy}/S_{xx} = {{ plain:.2f }}$. Ridge gives
      $S_{xy}/(S_{xx} + \lambda) = {{ sxy:.2f }}/{{ sxx + penalty:.1f }} = {{ shrunk:.2f }}$.

      Ridge keeps {{ shrunk / plain:.0% }} of the slope. More data would raise $S_{xx}$, and the same
      penalty would matter less.

  - id: lasso-threshold
    type: parts
    tags: [regularisation]
    lesson: penalties
    let:
      sxx: pick([50, 100, 200])
      cut: pick([0.3, 0.4, 0.6, 0.8, 1.2])
      penalty: round(2 * sxx * cut)
      w: round(normal(0, 1.2, 6), 2)
      shrunk: sign(w) * max(abs(w) - cut, 0)
      top: argmax(abs(w))
      names: '["A", "B", "C", "D", "E", "F"]'
    require:
      - min(abs(abs(w) - cut)) > 0.04
      - min(abs(w)) > 0.02
      - 1 < sum(abs(w) > cut) < 6
      - sum(abs(w) > cut) != sum(abs(w) < cut)
      - sum(abs(w) > cut) != sum(abs(w) > 2 * cut)
    data: [w, sxx, penalty]
    prompt: |
      Six uncorrelated features each have $S_{xx} = {{ sxx }}$. `w` holds their least-squares
      coefficients. You refit by lasso, minimising $\text{RSS} + \lambda \sum |w|$ with
      $\lambda = {{ penalty }}$.

      {{ table(feature=names, coefficient=w) }}
    parts:
      - id: kept
        type: numeric
        prompt: How many of the six coefficients remain non-zero?
        answer: sum(abs(w) > cut)
        kind: count
        mistakes:
          - name: dropped for kept
            answer: sum(abs(w) < cut)
            why: That is how many become zero.
          - name: threshold not halved
            answer: sum(abs(w) > 2 * cut)
            why: That uses $\lambda/S_{xx}$. For this objective the step is $\lambda/(2S_{xx})$.
      - id: largest
        type: numeric
        prompt: What is the lasso coefficient of feature {{ names[top] }}?
        answer: shrunk[top]
        decimals: 2
        mistakes:
          - name: survivor not shrunk
            answer: w[top]
            why: Lasso shrinks the coefficients that it keeps, too.
          - name: ridge for lasso
            answer: w[top] * sxx / (sxx + penalty)
            why: That is ridge, which multiplies. Lasso subtracts a fixed amount.
          - name: threshold not halved
            answer: sign(w[top]) * max(abs(w[top]) - 2 * cut, 0)
            why: That uses $\lambda/S_{xx}$. For this objective the step is $\lambda/(2S_{xx})$.
    hints:
      - Lasso moves every coefficient the same distance towards zero, and none crosses it.
      - That distance is $\lambda/(2S_{xx})$.
    solution: |
      Each coefficient moves ${{ penalty }}/(2 \times {{ sxx }}) = {{ cut }}$ towards zero, but not past it.

      {{ table(feature=names, least_squares=w, lasso=round(shrunk, 2)) }}

      So {{ sum(abs(w) > cut) }} remain, and {{ names[top] }} becomes {{ shrunk[top]:.2f }}. Lasso both
      selects and shrinks. Ridge would have kept all six.

  - id: penalty-as-prior
    type: choice
    tags: [regularisation, priors]
    lesson: penalties
    prompt: '{{ change }} With the same normal noise, which prior on the coefficients does the new fit stand for?'
    shuffle: false
    choices:
      - text: A normal prior, narrower than before
        correct: squares and stronger
        why: A normal prior gives ridge's penalty on $w^2$, and narrowing it raises $\lambda$.
      - text: A normal prior, wider than before
        correct: squares and not stronger
        why: A normal prior gives ridge's penalty on $w^2$, and widening it lowers $\lambda$.
      - text: A Laplace prior, narrower than before
        correct: not squares and stronger
        why: A Laplace prior gives lasso's penalty on $|w|$, and narrowing it raises $\lambda$.
      - text: A Laplace prior, wider than before
        correct: not squares and not stronger
        why: A Laplace prior gives lasso's penalty on $|w|$, and widening it lowers $\lambda$.
    cases:
      - let:
          change: '"You raise the λ of a ridge fit from 1 to 100."'
          squares: true
          stronger: true
      - let:
          change: '"Your penalty is λ times the sum of the absolute coefficients. Cross-validation leads you to cut λ to a tenth."'
          squares: false
          stronger: false
      - let:
          change: '"A penalised fit set 200 of your 2,000 coefficients to exactly zero. You change λ, and now 1,950 are zero."'
          squares: false
          stronger: true
      - let:
          change: '"Your penalty shrinks every coefficient without dropping any, by charging for their squares. You change λ, and the fit moves closer to least squares."'
          squares: true
          stronger: false

  - id: units-and-penalties
    type: open
    tags: [regularisation]
    lesson: penalties
    cases:
      - prompt: |
          You change one feature from metres to kilometres, and refit on the raw features. What happens
          to the predictions of least squares, and to those of ridge with the same $\lambda$? Why?
        answer: |
          In kilometres the feature needs a coefficient 1,000 times as large for the same effect. Least
          squares supplies it, and predicts as before. Ridge charges for the size of a coefficient, so it
          now shrinks that feature much harder, and its predictions change. Standardising the features
          removes this dependence on units.
        points:
          - The feature now needs a coefficient 1,000 times as large
          - The least-squares predictions stay the same
          - Ridge shrinks that feature more, so its predictions change
      - prompt: |
          A lasso on raw features keeps income, in dollars, and drops an interest rate, which runs from
          0.01 to 0.05. A colleague concludes that the rate does not matter. Does that follow? What would
          you do?
        answer: |
          No. The rate varies so little in its own units that even a strong effect needs a large
          coefficient, which the penalty makes costly. Income needs only a tiny one, and is hardly
          penalised. Standardise the features with the training rows' means and SDs, choose $\lambda$ again,
          and refit.
        points:
          - A feature with a small spread needs a large coefficient
          - So the rate may have been dropped for its units alone
          - Standardise the features and refit
      - prompt: |
          A pipeline standardises every feature and then fits ridge. One feature changes from grams to
          kilograms in all the data, and the pipeline is refitted. A colleague says that $\lambda$ need not
          be tuned again. Is she right, and why?
        answer: |
          She is right. The feature's mean and SD are divided by 1,000 along with its values, so the
          standardised values are exactly what they were. Ridge sees the same data, and gives the same
          coefficients and predictions at every $\lambda$.
        points:
          - Standardising cancels the change of units
          - So she is right, and the fit is the same at every $\lambda$

  - id: read-the-penalty-curve
    type: choice
    tags: [regularisation, cross-validation]
    lesson: penalties
    let:
      best: pick([-1, 0, 1])
      side: pick([-1, 0, 1])
      power: linspace(-3, 3, 25)
      floor: uniform(8, 20)
      now: best + 1.5 * side
      train: floor * (0.45 + 1.5 * logistic(2.2 * (power - best - 1)))
      held: train + floor * (0.2 + 1.2 * logistic(-2.2 * (power - best + 1)))
    prompt: |
      The upright line marks the ridge penalty now in use. What should you do with $\lambda$?

      {{ line(power, held, label="cross-validated", x_label="log10 of the penalty", y_label="MSE") + line(power, train, label="training") + rule(x=now) }}
    shuffle: false
    choices:
      - text: Raise it, because the model overfits
        correct: side < 0
        why: That is the move when the cross-validated error is lowest to the right of the line.
      - text: Lower it, because the model underfits
        correct: side > 0
        why: That is the move when the cross-validated error is lowest to the left. Training error always favours less penalty, so it is no guide.
      - text: Leave it, because it is about right
        correct: side == 0
        why: That holds when the line passes through the dip in the cross-validated error.
    hints:
      - Only one of the two curves says anything about new data.
    solution: |
      The cross-validated error is lowest near {{ best }} on the axis, and the line is at {{ now }}.
      Left of the dip, variance dominates and the curves are far apart. Right of it, bias dominates
      and both are high.

  - id: when-to-stop
    type: choice
    tags: [early-stopping]
    lesson: early-stopping
    let:
      turn: pick([20, 45, 70, 200])
      epoch: arange(0, 101, 2.5)
      scale: uniform(0.8, 2)
      pace: min(turn, 110) / 1.5
      fall: 0.9 * exp(-epoch / pace)
      rise: 0.7 * (1 - exp(-max(epoch - turn, 0) / 22)) + 0.2 * (1 - exp(-max(epoch - turn, 0) / pace))
      train: round(scale * (0.1 + fall - 0.0008 * epoch), 3)
      held: round(scale * (0.3 + fall + rise + normal(0, 0.003, 41)), 3)
    prompt: |
      Weights were saved throughout this training run. Which should you keep?

      {{ line(epoch, held, label="validation", x_label="epoch", y_label="loss") + line(epoch, train, label="training") }}
    shuffle: false
    choices:
      - text: Those from about epoch 20
        correct: turn == 20
        why: The validation loss is {{ "lowest" if turn == 20 else "still falling" }} there.
      - text: Those from about epoch 45
        correct: turn == 45
        why: The validation loss is {{ "lowest" if turn == 45 else "already rising" if turn < 45 else "still falling" }} there.
      - text: Those from about epoch 70
        correct: turn == 70
        why: The validation loss is {{ "lowest" if turn == 70 else "already rising" if turn < 70 else "still falling" }} there.
      - text: Those from the last epoch
        correct: turn > 100
        why: The validation loss {{ "is still falling at the end" if turn > 100 else "was lower earlier on" }}. Training loss falls either way, so it is no guide.
    hints:
      - Training loss falls whether the model is learning signal or noise.
    solution: |
      {{ "The validation loss is still falling at epoch 100, so the last weights are the best so far. It would be worth training for longer." if turn > 100 else "The validation loss is lowest near epoch " + text(turn) + ". After that the training loss goes on falling while the validation loss climbs: the model is learning noise." }}

  - id: stopping-is-a-choice
    type: choice
    tags: [early-stopping, validation]
    lesson: early-stopping
    prompt: |
      {{ story }}

      As an estimate of the kept weights' loss on new data, what is the reported figure?
    shuffle: false
    choices:
      - text: Too low on average
        correct: lean < 0
        why: A loss runs low when its rows helped to fit the weights or to choose them.
      - text: Right on average
        correct: lean == 0
        why: A loss is fair when it is measured for the kept weights, on rows that had no say in them, and is not itself selected.
      - text: Too high on average
        correct: lean > 0
        why: A loss runs high when it belongs to worse weights, or is picked as the worst of several readings.
    cases:
      - let:
          story: '"You check a small held-out set after each of 300 epochs, and keep the weights with the lowest loss on it. You report that lowest loss."'
          lean: -1
        solution: The held-out set chose the epoch, which favours weights that suit its noise. A fair figure needs a separate test set.
      - let:
          story: '"You keep the weights with the lowest validation loss in 300 epochs. You report their loss on a second held-out set, which you had not used."'
          lean: 0
        solution: The validation set made the choice, and its luck does not carry over to the second set.
      - let:
          story: '"Loss on a large validation set is lowest at epoch 40, and then climbs steadily to double that by epoch 100. You keep the weights from epoch 40, and report the last validation loss in the log."'
          lean: 1
        solution: The last figure belongs to the overfitted weights of epoch 100, and not to those that you kept.
      - let:
          story: '"You decide in advance to train for 50 epochs and keep the final weights, and you do so. You watch the held-out loss after every epoch, and report its last value."'
          lean: 0
        solution: Looking did no harm, because nothing depended on what you saw. The held-out rows chose nothing.
      - let:
          story: '"You keep the weights with the lowest validation loss. Since early stopping guards against overfitting, you report their loss on the training rows."'
          lean: -1
        solution: Stopping early limits overfitting, but the weights were still fitted to those rows.
      - let:
          story: '"You keep the weights with the lowest validation loss. You score them on ten small test sets, which you had not used, and report the highest loss."'
          lean: 1
        solution: Each of the ten losses is fair by itself, and so is their mean. The highest was picked for its bad luck.

  - id: stopping-as-a-penalty
    type: open
    tags: [early-stopping, regularisation]
    lesson: early-stopping
    cases:
      - prompt: |
          A model is trained from small random weights. Early stopping adds nothing to its loss function.
          In what sense does it act like a ridge penalty, and what goes wrong if you stop far too soon?
        answer: |
          These weights start near zero and grow as training goes on, so stopping early leaves them small,
          as a ridge penalty does. That lowers variance at the cost of bias, with fewer epochs playing the
          part of a larger $\lambda$. Stop far too soon and bias dominates: both training and validation
          loss stay high.
        points:
          - Weights have had less time to grow from near zero
          - It trades more bias for less variance
          - Stopping too soon underfits
      - prompt: |
          You fine-tune a large, already trained model on 500 rows of your own. A colleague says: "Stopping
          early will keep its weights near zero, just as ridge does." What does it really keep them near,
          and why can it still help?
        answer: |
          Stopping early keeps the weights near where they started, which here is the trained model and not
          zero. It acts like a penalty on the distance from those weights. That limits how far the model
          can follow the noise in 500 rows, so it lowers variance, at the cost of a bias towards the
          original model.
        points:
          - The weights stay near those of the original model, not near zero
          - That limits fitting to the noise in the new rows, which lowers variance
          - The price is a bias towards the original model
