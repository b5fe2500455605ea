bank: describing
title: Describing data

lessons:
  - id: variables
    title: Kinds of variable
    seed: 1
    let:
      cups: pick([0, 1, 2, 3], 8)
      by_bus: integers(2, 7)
      travel: shuffle(repeat([1, 2], [by_bus, 8 - by_bus]))
    text: |
      Data record facts about **individuals**, which may be people, parcels or days. Each fact that
      is recorded for all of them is a **variable**. A **categorical** variable puts each individual
      in a group. A **quantitative** variable is an amount, which it makes sense to add or subtract.

      - A **nominal** variable has categories with no natural order, such as blood group.
      - An **ordinal** variable has categories in order, such as mild, moderate and severe. The
        steps between them need not be equal.
      - A **discrete** variable is an amount with separate possible values. Most are counts.
      - A **continuous** variable is a measured amount, such as a time. It can lie anywhere in a
        range, even though it is rounded when it is written down.

      The kind decides the picture. A **bar chart** has a bar for each category. A **histogram**
      cuts the scale of one amount into ranges, and has a bar for each range. A **scatter plot**
      shows two amounts, with a point for each individual.

      ## Worked example

      Eight students say how many cups of coffee they drank today, and how they came to class. The
      bus is coded 1 and walking is coded 2.

      {{ table(cups, travel, headers=["Cups", "Travel"]) }}

      1. The individuals are the students, and there are two variables.
      2. Cups is a count, so it is quantitative and discrete. Its total of {{ sum(cups) }} cups
         means something.
      3. Travel is nominal, since its numbers are only names. Summarise it by a **proportion**,
         which is a count divided by the total: {{ by_bus }} / 8 = {{ by_bus / 8:.3f }} came by
         bus. Multiplying by 100 gives a percentage, {{ by_bus / 8:.1% }}.

      ## The usual mistake

      A variable that is written in digits is taken for an amount. Postcodes and shirt numbers are
      labels, and their total means nothing. Ask whether letters could replace the numbers with no
      loss.

      ## In Python

      ```python
      import numpy as np

      cups = np.array([{{ cups }}])
      travel = np.array([{{ travel }}])
      print(cups.sum())  # {{ sum(cups) }}
      print(np.sum(travel == 1) / len(travel))  # {{ by_bus / 8:.3f }}
      ```

  - id: centre
    title: Mean, median and mode
    needs: [variables]
    seed: 1
    let:
      pay: shuffle(concat(sample(arange(24, 46), 5), integers(110, 190)))
      ordered: sort(pay)
    text: |
      A measure of **centre** sums up many values in one.

      - The **mean**, written $\bar x$, is the total divided by the number of values, $n$. So the
        mean times $n$ gives the total back.
      - The **median** is the middle value once the values are sorted. If $n$ is even, it is halfway
        between the middle two.
      - The **mode** is the commonest value. It is the only one of the three that a nominal variable
        has.

      An **outlier** is a value that lies far from the rest. It pulls the mean towards itself. The
      median is **resistant**, since it does not depend on how far out the extremes lie. Use the
      median for a typical individual, and the mean when the total matters.

      ## Worked example

      Six people at a firm earn {{ pay }} thousand a year.

      1. The total is {{ sum(pay) }}, so the mean is {{ sum(pay) }} / 6 = {{ mean(pay):.2f }}.
      2. In order, the values are {{ ordered }}.
      3. The middle two are {{ ordered[2] }} and {{ ordered[3] }}, so the median is {{ median(pay) }}.
      4. The top salary pulls the mean up, so that {{ sum(pay < mean(pay)) }} of the six earn less
         than it. Doubling that salary moves the mean to {{ (sum(pay) + max(pay)) / 6:.2f }}, and
         leaves the median where it is.

      ## The usual mistake

      The means of groups are averaged as if the groups were the same size. If 10 students have a
      mean of 80 and 30 have a mean of 60, the mean of all 40 is not 70. Go back to the totals:
      (10 × 80 + 30 × 60) / 40 = 65. This is called a **weighted mean**.

      ## In Python

      ```python
      import numpy as np

      pay = np.array([{{ pay }}])
      print(pay.mean())  # {{ mean(pay):.2f }}
      print(np.median(pay))  # {{ median(pay) }}
      print(np.average([80, 60], weights=[10, 30]))  # {{ weighted_mean([80, 60], [10, 30]) }}
      ```

  - id: spread
    title: Standard deviation and z-scores
    needs: [centre]
    seed: 1
    let:
      first: sample(arange(12, 30), 4)
      x: concat(first, 5 * round(mean(first)) - sum(first))
      m: mean(x)
      squares: (x - m)^2
    text: |
      **Spread** is how much values differ. The **range**, which is the largest value minus the
      smallest, uses only two of them. The **standard deviation** (SD) uses them all, and is
      roughly a typical distance from the mean.

      A value minus the mean is its **deviation**. Square the deviations, add them up and divide by
      $n - 1$ to get the **variance**. The SD is its square root, which is back in the data's units.
      We divide by $n - 1$ when the data are a **sample**, a part of some larger group. On the whole
      they lie closer to their own mean than to that group's, and the smaller divisor makes up for it.

      A **z-score** says how many SDs a value lies above the mean, and is negative below it. It has
      no units, so it can compare values from different scales.

      $$z = \frac{\text{value} - \text{mean}}{\text{SD}}$$

      ## Worked example

      Five journeys took {{ x }} minutes. Their mean is {{ m }}.

      1. The deviations are {{ x - m }}. They always add up to 0.
      2. Their squares are {{ squares }}, which add up to {{ sum(squares) }}.
      3. The variance is {{ sum(squares) }} / 4 = {{ var(x) }}, and the SD is its square root,
         {{ sd(x):.4f }} minutes.
      4. The longest journey has z = ({{ max(x) }} − {{ m }}) / {{ sd(x):.4f }} =
         {{ (max(x) - m) / sd(x):.2f }}.

      ## The usual mistake

      Larger values are taken to have a larger spread. Adding 10 to every value adds 10 to the mean
      and leaves the SD alone, since no distance changes. Multiplying every value by 10 multiplies
      both by 10. Neither changes any z-score.

      ## In Python

      numpy and scipy's `zscore` divide by $n$ unless you pass `ddof=1`.

      ```python
      import numpy as np
      from scipy import stats

      x = np.array([{{ x }}])
      print(x.std(ddof=1))  # {{ sd(x):.4f }}
      print(stats.zscore(x, ddof=1).max())  # {{ (max(x) - m) / sd(x):.2f }}
      ```

  - id: histograms
    title: Histograms and shape
    needs: [centre]
    seed: 1
    let:
      counts: '[integers(5, 7), integers(7, 9), 4, 2, 1, 1]'
      n: sum(counts)
      waits: repeat([0, 10, 20, 30, 40, 50], counts) + integers(1, 10, n)
    text: |
      The **distribution** of a variable is which values it takes, and how often. A histogram shows
      it by cutting the scale into equal ranges, called **bins**. The height of each bar is the
      number of values in its bin. Describe its shape, its centre, its spread and any outliers.

      - It is **symmetric** if its two sides roughly mirror each other.
      - It is **skewed to the right** if a long thin **tail** runs out towards the large values, and
        **skewed to the left** if the tail runs towards the small ones.
      - It is **bimodal** if it has two clear peaks, which often means that two groups are mixed.

      A long tail pulls the mean towards itself. So the mean is usually above the median when the
      skew is to the right, and below it when the skew is to the left.

      ## Worked example

      These are the waits of {{ n }} patients, in bins of 10 minutes.

      {{ histogram(waits, breaks=arange(0, 70, 10), x_label="minutes") }}

      1. From the left, the bars hold {{ counts }} patients.
      2. The last three bars hold those who waited over 30 minutes. Their share is
         {{ sum(counts[3:]) }} / {{ n }} = {{ mean(waits > 30):.3f }}.
      3. The running totals are {{ cumsum(counts) }}. They first pass half of {{ n }} in the second
         bin, so the median is between 10 and 20 minutes.
      4. There is one peak, and the tail runs to the right. The median is in fact
         {{ median(waits) }}, and the mean is {{ mean(waits):.1f }}.

      ## The usual mistake

      It is tempting to name the skew after the side with the peak. The name comes from the tail, so
      data that pile up on the left are skewed to the right.

      ## In Python

      ```python
      import numpy as np

      waits = np.array([{{ waits }}])
      counts, edges = np.histogram(waits, bins=range(0, 70, 10))
      print(counts)  # {{ counts }}
      print(np.mean(waits > 30))  # {{ mean(waits > 30):.3f }}
      ```

  - id: quartiles
    title: Quartiles, box plots and outliers
    needs: [centre]
    seed: 1
    let:
      x: sort(concat(sample(arange(10, 17), 2), integers(17, 20), sample(arange(20, 26), 3), integers(26, 30), integers(30, 35), integers(55, 70)))
      box: five_numbers(x)
    text: |
      The **quartiles** cut the sorted values into four parts with about a quarter of them in each.
      The lower quartile, **Q1**, is the median of the lower half, and the upper quartile, **Q3**, is
      the median of the upper half. The **interquartile range** (IQR) is Q3 − Q1. It is the spread
      of the middle half, and like the median it is resistant to outliers.

      The **fences** stand 1.5 IQRs below Q1 and 1.5 IQRs above Q3. A value beyond one is flagged as
      an outlier. A flag is a reason to check the value. Correct or remove it if it is an error, and
      keep it if it is a real member of the group that you are describing.

      A **box plot** has a box from Q1 to Q3, with a mark at the median. Its **whiskers** reach to
      the furthest values inside the fences, and each outlier is drawn by itself.

      ## Worked example

      Nine repairs took {{ x }} minutes.

      1. The median is the fifth value, {{ box.median }}.
      2. Count the median in both halves. The middle of the first five values is Q1 = {{ box.q1 }},
         and the middle of the last five is Q3 = {{ box.q3 }}.
      3. The IQR is {{ box.q3 }} − {{ box.q1 }} = {{ box.iqr }}, and 1.5 IQRs is {{ 1.5 * box.iqr }}.
      4. The fences are at {{ box.lower_fence }} and {{ box.upper_fence }}, so {{ box.max }} is an
         outlier. The upper whisker ends at {{ x[7] }}.

      {{ boxplot(x, names=["minutes"]) }}

      Some books leave the median out of both halves, and software often picks a point between two
      values. The quartiles then differ, and drill accepts each usual method.

      ## The usual mistake

      A longer part of a box plot is taken to hold more values. Each side of the box holds about a
      quarter of them. A longer side means that its quarter is more spread out.

      ## In Python

      ```python
      import numpy as np

      x = np.array([{{ x }}])
      q1, q3 = np.quantile(x, [0.25, 0.75])
      reach = 1.5 * (q3 - q1)
      print(q1, q3)  # {{ box.q1 }} and {{ box.q3 }}
      print(x[(x < q1 - reach) | (x > q3 + reach)])  # {{ box.max }}
      ```

  - id: two-way-tables
    title: Two-way tables
    needs: [variables]
    seed: 1
    let:
      a: integers(18, 27)
      b: integers(30, 43)
    text: |
      A **two-way table** counts individuals by two categorical variables, one for the rows and one
      for the columns. Each count is a **cell**. It gives three kinds of proportion.

      - A **joint** proportion is one cell out of the grand total.
      - A **marginal** proportion is a row's or a column's total out of the grand total.
      - A **conditional** proportion is one cell out of its own row or column.

      Two variables are **associated** if the conditional proportions of one differ between the
      categories of the other. An association does not show that one causes the other, since the
      groups may differ in other ways too.

      ## Worked example

      A school records how 200 pupils travelled one day, and whether they were late.

      {{ show_counts([[a, 50 - a], [b, 150 - b]], ["Bus", "Walk"], ["Late", "On time"]) }}

      1. Of all pupils, {{ a }} / 200 = {{ a / 200:.3f }} came by bus and were late. That is joint.
      2. Of all pupils, {{ a + b }} / 200 = {{ (a + b) / 200:.3f }} were late. That is marginal.
      3. Of those on the bus, {{ a }} / 50 = {{ a / 50:.3f }} were late. Of the walkers,
         {{ b }} / 150 = {{ b / 150:.3f }} were. These are conditional.
      4. The two differ, so travel and lateness are associated among these pupils. More walkers than
         bus riders were late, but only because there are more walkers.

      ## The usual mistake

      The count is divided by the wrong total. The share *of bus riders* who were late is
      {{ a / 50:.3f }}, but the share *of late pupils* who rode the bus is {{ a }} / {{ a + b }} =
      {{ a / (a + b):.3f }}. The group that follows "of" gives the total.

      ## In Python

      ```python
      import numpy as np

      counts = np.array([[{{ a }}, {{ 50 - a }}], [{{ b }}, {{ 150 - b }}]])
      by_row = counts / counts.sum(axis=1, keepdims=True)
      by_column = counts / counts.sum(axis=0)
      print(by_row[:, 0])  # {{ a / 50:.3f }} and {{ b / 150:.3f }}
      print(by_column[0, 0])  # {{ a / (a + b):.3f }}
      ```

questions:
  - id: kind-of-variable
    type: choice
    lesson: variables
    tags: [variables]
    hints: Ask first whether the values are amounts or labels.
    choices:
      - text: Categorical and nominal
        correct: kind == "nominal"
        why: A nominal variable names groups that have no natural order, even if digits name them.
      - text: Categorical and ordinal
        correct: kind == "ordinal"
        why: An ordinal variable names groups that have an order, but no measured steps between them.
      - text: Quantitative and discrete
        correct: kind == "discrete"
        why: A discrete variable is an amount with separate possible values, as a count is.
      - text: Quantitative and continuous
        correct: kind == "continuous"
        why: A continuous variable is a measured amount that can lie anywhere in a range.
    cases:
      - prompt: A shop records each customer's five-digit postcode. What kind of variable is that?
        let: {kind: '"nominal"'}
      - prompt: A lab times how long each battery lasts. What kind of variable is that?
        let: {kind: '"continuous"'}
      - prompt: A nurse records each burn as first, second or third degree. What kind of variable is that?
        let: {kind: '"ordinal"'}
      - prompt: A biologist records how many eggs are in each nest. What kind of variable is that?
        let: {kind: '"discrete"'}
      - prompt: A depot weighs each parcel. What kind of variable is the weight?
        let: {kind: '"continuous"'}
      - prompt: A form codes each order as 1 for card, 2 for cash or 3 for voucher. What kind of variable is that?
        let: {kind: '"nominal"'}
      - prompt: An insurer records how many claims each driver made last year. What kind of variable is that?
        let: {kind: '"discrete"'}
      - prompt: Each guest rates a hotel as poor, fair, good or excellent. What kind of variable is that?
        let: {kind: '"ordinal"'}

  - id: which-picture
    type: choice
    lesson: variables
    tags: [variables, plots]
    hints: Count the variables, and decide whether each is an amount or a category.
    choices:
      - text: A bar chart
        correct: picture == "bars"
        why: A bar chart shows how many individuals fall in each category of a categorical variable.
      - text: A histogram
        correct: picture == "histogram"
        why: A histogram shows how the values of one quantitative variable are spread along its scale.
      - text: A scatter plot
        correct: picture == "scatter"
        why: A scatter plot shows how two quantitative variables go together.
    cases:
      - prompt: You have the blood groups of 400 donors, and want to see which are common. Which picture fits?
        let: {picture: '"bars"'}
      - prompt: You have the finishing times of 900 runners, and want to see which times are common. Which picture fits?
        let: {picture: '"histogram"'}
      - prompt: You have the floor area and rent of 80 flats, and want to see whether larger ones cost more. Which picture fits?
        let: {picture: '"scatter"'}
      - prompt: You have the weights of 500 newborns, and want to see how they vary. Which picture fits?
        let: {picture: '"histogram"'}
      - prompt: You have the route number (7, 12, 40 or 88) of the bus that each of 300 passengers took, and want to compare the routes' use. Which picture fits?
        let: {picture: '"bars"'}
      - prompt: You have the temperature and the electricity used on each of 90 days, and want to see how they are related. Which picture fits?
        let: {picture: '"scatter"'}

  - id: digits-or-amounts
    type: open
    lesson: variables
    tags: [variables]
    cases:
      - prompt: |
          A survey codes pets as 1 for cat, 2 for dog and 3 for fish. A report says that the average
          pet is 1.9, "so nearly a dog". Does that average mean anything? How should the variable be
          summarised?
        answer: |
          It means nothing. The variable is nominal, and the codes are only names: numbering the pets
          in another order gives a different average. Report the count or proportion of each kind of
          pet, perhaps in a bar chart.
        points:
          - The codes are labels for categories, so their average means nothing
          - Give the count or proportion in each category
      - prompt: |
          A census finds an average of 2.4 people in a household. A reader says that this is
          meaningless, since no household has 2.4 people. What kind of variable is it, and is the
          reader right?
        answer: |
          It is a count, so it is quantitative and discrete. The reader is wrong. Counts can be added,
          and an average need not be a possible value: 2.4 says that there are 240 people for every
          100 households.
        points:
          - It is a count, which is quantitative and discrete
          - The average has a meaning, although no household has that value

  - id: mean-and-median
    type: parts
    lesson: centre
    tags: [centre]
    let:
      n: pick([6, 7, 8])
      x: shuffle(concat(sample(arange(8, 40), n - 1), integers(60, 99)))
      ordered: sort(x)
      unsorted: (x[floor((n - 1) / 2)] + x[floor(n / 2)]) / 2
    require:
      - abs(mean(x) - median(x)) > 2
      - unsorted != median(x)
    data: [x]
    prompt: A help desk's last {{ n }} calls lasted {{ x }} minutes.
    parts:
      - id: mean
        type: numeric
        prompt: What is the mean?
        answer: mean(x)
        decimals: 2
        unit: minutes
        mistakes:
          - {answer: median(x), why: That is the median. The mean is the total divided by the number of calls.}
      - id: median
        type: numeric
        prompt: What is the median?
        answer: median(x)
        decimals: 1
        unit: minutes
        mistakes:
          - {answer: unsorted, why: That is the middle of the list as it was given. Sort the values first.}
          - {answer: mean(x), why: That is the mean. The median is the middle of the sorted values.}
    hints:
      - The mean needs the total, and the median needs the values in order.
      - With an even number of values, go halfway between the middle two.
    solution: |
      The total is {{ sum(x) }}, so the mean is {{ sum(x) }} / {{ n }} = {{ mean(x):.2f }}.

      In order, the values are {{ ordered }}. The median is
      {{ "the fourth," if n == 7 else "halfway between " + text(ordered[floor(n / 2) - 1]) + " and " + text(ordered[floor(n / 2)]) + ", which is" }}
      {{ median(x) }}.

  - id: which-centre
    type: choice
    lesson: centre
    tags: [centre]
    hints: Ask whether the values are amounts, and whether the total or a typical individual matters.
    choices:
      - text: The mean
        correct: best == "mean"
        why: The mean times the number of values is the total. Extreme values pull it away from the middle.
      - text: The median
        correct: best == "median"
        why: The median has half of the sorted values on each side. It does not tell you their total.
      - text: The mode
        correct: best == "mode"
        why: The mode is the commonest value. It needs no order, and gives neither the middle nor the total.
    cases:
      - prompt: A few mansions sold for a fortune. A buyer wants the price that half of the town's sales fell below. Which summary gives it?
        let: {best: '"median"'}
      - prompt: An insurer had 4,000 claims, a few of them huge. It wants one figure that, multiplied by 4,000, gives what it paid out. Which summary gives it?
        let: {best: '"mean"'}
      - prompt: A clinic codes the language of each patient from 1 to 12, in alphabetical order. Which summary of the codes says something useful?
        let: {best: '"mode"'}
      - prompt: Five friends spent very different sums on a trip, and will now share the cost equally. Which summary is each one's share?
        let: {best: '"mean"'}
      - prompt: A shop can stock a shoe in just one size, and wants it to be the size of as many customers as possible. Which summary gives that size?
        let: {best: '"mode"'}
      - prompt: Of 21 lamps that were switched on together, 15 have failed, each at a different known time, and 6 still shine. Which summary of all 21 lifetimes is already known?
        let: {best: '"median"'}
        solution: The median is the 11th lifetime in order, and the six unknown ones all come after it.

  - id: weighted-mean
    type: numeric
    lesson: centre
    tags: [centre]
    decimals: 2
    hints: Work out the total of all the values, and how many values there are.
    cases:
      - let:
          n1: integers(8, 17)
          n2: integers(25, 45)
          m1: integers(50, 90)
          m2: integers(50, 90)
          total: n1 * m1 + n2 * m2
        require: [abs(m1 - m2) > 7]
        prompt: |
          A morning class of {{ n1 }} students has a mean mark of {{ m1 }}. An evening class of {{ n2 }}
          students has a mean of {{ m2 }}. What is the mean mark of all the students?
        answer: total / (n1 + n2)
        mistakes:
          - {answer: (m1 + m2) / 2, why: That gives the two classes equal weight. Weight each mean by its number of students.}
        solution: |
          The marks add up to {{ n1 }} × {{ m1 }} + {{ n2 }} × {{ m2 }} = {{ total }}. There are
          {{ n1 + n2 }} students, so the mean is {{ total }} / {{ n1 + n2 }} = {{ total / (n1 + n2):.2f }}.
      - let:
          cars: '[0, 1, 2, 3]'
          homes: '[integers(8, 25), integers(25, 60), integers(8, 25), integers(2, 8)]'
        prompt: |
          The table shows how many homes in a street have each number of cars. What is the mean
          number of cars in a home?

          {{ table(cars, homes, headers=["Cars", "Homes"]) }}
        answer: weighted_mean(cars, homes)
        mistakes:
          - {answer: mean(cars), why: That counts each number of cars once. Count it once for every home that has it.}
          - {answer: sum(cars * homes) / 4, why: That divides by the four groups. Divide by the number of homes.}
        solution: |
          There are 1 × {{ homes[1] }} + 2 × {{ homes[2] }} + 3 × {{ homes[3] }} = {{ sum(cars * homes) }}
          cars. There are {{ sum(homes) }} homes, counting those with no car. The mean is
          {{ sum(cars * homes) }} / {{ sum(homes) }} = {{ weighted_mean(cars, homes):.2f }}.

  - id: what-a-centre-says
    type: open
    lesson: centre
    tags: [centre, outliers]
    cases:
      - prompt: |
          At a firm of 40 people, the mean salary is 71,000 and the median is 38,000. What is likely
          to explain the gap, and which figure better tells an applicant what is typical?
        answer: |
          A few people probably earn far more than the rest. Their salaries add a lot to the total,
          which raises the mean, but they hardly move the middle value. The median is the better guide:
          half of the staff earn 38,000 or less.
        points:
          - A few very large salaries pull the mean up
          - The median resists them, so it is the better guide to a typical salary
      - prompt: |
          A baker's median sale is 4 euros and her mean sale is 9 euros. She expects 1,000 sales next
          week, and so forecasts takings of 4,000 euros. What should she forecast, and why?
        answer: |
          She should forecast about 9,000 euros. A total is the mean times the number of values. The
          median takes no account of how large the few big orders are, and they bring in much of the
          money.
        points:
          - About 9,000 euros, since a total is the mean times the count
          - The median ignores the size of the large orders

  - id: standard-deviation
    type: numeric
    lesson: spread
    tags: [spread]
    let:
      n: pick([5, 6])
      m: integers(15, 40)
      first: integers(-7, 8, n - 1)
      x: shuffle(m + concat(first, -sum(first)))
      squares: (x - m)^2
    require:
      - abs(sum(first)) < 11
      - sd(x) > 2
    data: [x]
    prompt: A sample of {{ n }} seedlings are {{ x }} cm tall. What is the sample standard deviation?
    answer: sd(x)
    decimals: 2
    unit: cm
    mistakes:
      - {answer: var(x), why: That is the variance. Take its square root.}
      - {answer: mean(abs(x - m)), why: That is the mean distance from the mean. The SD squares the deviations first.}
    hints:
      - Find the mean, and subtract it from each value.
      - Add the squared deviations, divide by one less than the number of values, and take the square root.
    solution: |
      1. The mean is {{ sum(x) }} / {{ n }} = {{ m }}, so the deviations are {{ x - m }}.
      2. Their squares are {{ squares }}, which add up to {{ sum(squares) }}.
      3. The SD is $\sqrt{ {{ sum(squares) }} / {{ n - 1 }} } = {{ sd(x):.2f }}$ cm.

  - id: shift-and-scale
    type: choice
    lesson: spread
    tags: [centre, spread]
    shuffle: false
    hints: The mean follows the total. The SD follows the distances between the values and their mean.
    choices:
      - text: The mean changes, and the SD changes
        correct: effect == "both"
        why: This happens when the total changes and so does the spread, as when positive values are all doubled.
      - text: The mean changes, and the SD stays the same
        correct: effect == "mean"
        why: This happens when every value moves by the same amount, which keeps all the distances.
      - text: The mean stays the same, and the SD changes
        correct: effect == "sd"
        why: This happens when values move towards or away from the mean in a way that keeps the total.
      - text: The mean stays the same, and the SD stays the same
        correct: effect == "neither"
        why: This happens when the total and the distances from the mean are kept, as when values are only reordered.
    cases:
      - prompt: A teacher adds 5 marks to every student's score. What happens to the summaries of the scores?
        let: {effect: '"mean"'}
      - prompt: Salaries differ at a firm, and everybody gets a rise of 10%. What happens to the summaries of the salaries?
        let: {effect: '"both"'}
      - prompt: Tips are far from equal, so the waiter with the most gives 1 euro to the waiter with the least. What happens to the summaries of the tips?
        let: {effect: '"sd"'}
      - prompt: The first and last of 30 different heights were typed in each other's rows, and are now swapped back. What happens to the summaries of the heights?
        let: {effect: '"neither"'}
      - prompt: The largest of 20 weights, 92 kg, is mistyped as 920 kg. What happens to the summaries of the weights?
        let: {effect: '"both"'}
      - prompt: Each of 50 jars was weighed with the same 20 g lid on, and 20 g is now taken off every reading. What happens to the summaries of the readings?
        let: {effect: '"mean"'}
      - prompt: The scores 4, 10 and 16 are replaced by 9, 10 and 11. What happens to their summaries?
        let: {effect: '"sd"'}
      - prompt: The scores 1, 7 and 7 are replaced by 3, 3 and 9. What happens to their summaries?
        let: {effect: '"neither"'}
        solution: Both lists have a mean of 5. The deviations are −4, 2, 2 and then −2, −2, 4, so their squares are the same.

  - id: z-score
    type: numeric
    lesson: spread
    tags: [z-scores]
    hints: A z-score is the number of SDs by which a value lies above the mean.
    cases:
      - let:
          m: integers(140, 190)
          s: integers(8, 20)
          value: m + pick([-1, 1]) * integers(5, 2 * s + 5)
        prompt: |
          A crop of apples has a mean weight of {{ m }} g and an SD of {{ s }} g. What is the z-score
          of an apple that weighs {{ value }} g?
        answer: (value - m) / s
        decimals: 2
        mistakes:
          - {answer: value - m, why: That is the deviation in grams. Divide it by the SD.}
          - {answer: (value - m) / s^2, why: That divides by the variance. Divide by the SD.}
        solution: |
          z = ({{ value }} − {{ m }}) / {{ s }} = {{ (value - m) / s:.2f }}. The apple is that many SDs
          {{ "above" if value > m else "below" }} the mean.
      - let:
          m: integers(40, 60)
          s: integers(4, 10)
          z: pick([-1, 1]) * integers(4, 24) / 10
        prompt: |
          The times in a race have a mean of {{ m }} minutes and an SD of {{ s }} minutes. One
          runner's time has a z-score of {{ z }}. What is that time?
        answer: m + z * s
        decimals: 1
        unit: minutes
        mistakes:
          - {answer: m - z * s, why: 'That is on the wrong side. A positive z-score is above the mean, and a negative one is below.'}
          - {answer: m + z, why: A z-score counts SDs. Multiply it by the SD to get minutes.}
        solution: |
          The time is {{ abs(z) }} SDs {{ "above" if z > 0 else "below" }} the mean, which is
          {{ m }} {{ "+" if z > 0 else "−" }} {{ abs(z) }} × {{ s }} = {{ m + z * s }} minutes.

  - id: compare-two-scores
    type: parts
    lesson: spread
    tags: [z-scores]
    let:
      m: integers(48, 68, 2)
      s: shuffle([integers(4, 8), integers(11, 16)])
      mark: m + integers(4, 22, 2)
      z: (mark - m) / s
    require:
      - abs(z[0] - z[1]) > 0.25
      - max(z) < 3
    prompt: |
      Ana sat two exams. The table gives her marks, with the mean and SD of everyone's marks.

      {{ table(["History", "Physics"], mark, m, s, headers=["Exam", "Ana", "Mean", "SD"]) }}
    parts:
      - id: history
        type: numeric
        prompt: What is her z-score in history?
        answer: z[0]
        decimals: 2
        mistakes:
          - {answer: 'mark[0] - m[0]', why: That is the deviation in marks. Divide it by the SD.}
      - id: physics
        type: numeric
        prompt: What is her z-score in physics?
        answer: z[1]
        decimals: 2
        mistakes:
          - {answer: 'mark[1] - m[1]', why: That is the deviation in marks. Divide it by the SD.}
      - id: better
        type: choice
        prompt: In which exam does she stand out more, allowing for each one's centre and spread?
        shuffle: false
        choices:
          - {text: History, correct: 'z[0] > z[1]', why: 'She is {{ z[0]:.2f }} SDs above the mean in history, against {{ z[1]:.2f }} in physics.'}
          - {text: Physics, correct: 'z[1] > z[0]', why: 'She is {{ z[1]:.2f }} SDs above the mean in physics, against {{ z[0]:.2f }} in history.'}
    hints: For each exam, subtract its mean from her mark and divide by its SD.
    solution: |
      - In history, z = ({{ mark[0] }} − {{ m[0] }}) / {{ s[0] }} = {{ z[0]:.2f }}.
      - In physics, z = ({{ mark[1] }} − {{ m[1] }}) / {{ s[1] }} = {{ z[1]:.2f }}.

      She stands out more in {{ "history" if z[0] > z[1] else "physics" }}, where her z-score is higher.

  - id: name-the-shape
    type: choice
    lesson: histograms
    tags: [skew, plots]
    let:
      shape: integers(0, 4)
      outlines: |
        [[14, 30, 22, 14, 9, 6, 4, 2, 1], [1, 2, 4, 6, 9, 14, 22, 30, 14],
         [2, 6, 13, 23, 30, 23, 13, 6, 2], [5, 18, 27, 12, 3, 12, 27, 18, 5]]
      counts: outlines[shape] + integers(0, 3, 9)
      edges: 10 * (integers(0, 4) + arange(10))
    prompt: |
      What is the shape of this distribution?

      {{ histogram(repeat(edges[:-1] + 5, counts), breaks=edges) }}
    shuffle: false
    choices:
      - text: Skewed to the right
        correct: shape == 0
        why: A right skew has its peak among the small values, and a long tail towards the large ones.
      - text: Skewed to the left
        correct: shape == 1
        why: A left skew has its peak among the large values, and a long tail towards the small ones.
      - text: Symmetric with one peak
        correct: shape == 2
        why: This shape is highest in the middle, and falls away alike on both sides.
      - text: Bimodal
        correct: shape == 3
        why: A bimodal shape has two clear peaks with a valley between them.
    hints: Count the peaks. If there is one, see whether a tail is longer on one side.
    solution: |
      From the left, the bars hold {{ counts }} values.
      {{ ["They peak early and trail away to the right.", "They peak late, after a long tail on the left.", "They rise to the middle and fall in the same way.", "They rise and fall twice."][shape] }}

  - id: share-from-a-histogram
    type: numeric
    lesson: histograms
    tags: [plots]
    let:
      counts: '[integers(1, 5), integers(3, 7), 6, integers(2, 6), integers(1, 4)]'
      edges: arange(0, 30, 5)
      place: integers(2, 4)
      side: pick(["more", "less"])
      wanted: counts[place:] if side == "more" else counts[:place]
      share: sum(wanted) / sum(counts)
    require: [share != 0.5]
    prompt: |
      The histogram shows the weights of some parcels, in five bins of 5 kg from 0 to 25. No weight is
      on the edge of a bin. What proportion of the parcels weigh {{ side }} than {{ edges[place] }} kg?

      {{ histogram(repeat(edges[:-1] + 2, counts), breaks=edges, x_label="kg") }}
    answer: share
    decimals: 3
    mistakes:
      - {answer: 1 - share, why: 'That is the proportion on the other side of {{ edges[place] }} kg.'}
      - {answer: sum(wanted), why: That is the count. Divide it by the number of parcels.}
      - {answer: len(wanted) / 5, why: That is the share of the bars. Add up their heights to count the parcels.}
    hints: Each bar's height is a count. Add all the heights to find the number of parcels.
    solution: |
      From the left, the bars hold {{ counts }} parcels, which makes {{ sum(counts) }}. Those for
      {{ side }} than {{ edges[place] }} kg hold {{ wanted }}. The proportion is
      {{ sum(wanted) }} / {{ sum(counts) }} = {{ share:.3f }}.

  - id: median-from-a-histogram
    type: choice
    lesson: histograms
    tags: [centre, plots]
    let:
      n: sum(counts)
      running: cumsum(counts)
      edges: arange(20, 80, 10)
    require:
      - n % 2 == 1
      - max(counts) > 4
      - argmax(running > n / 2) == place + 1
    prompt: |
      The histogram shows the ages of a choir's {{ n }} singers, in five bins of ten years from 20
      to 70. In which bin is the median age?

      {{ histogram(repeat(edges[:-1] + 5, counts), breaks=edges, x_label="age") }}
    shuffle: false
    choices:
      - {text: 30 to 40, correct: place == 0, why: 'In order of age, this bin starts at singer {{ running[0] + 1 }} and ends at singer {{ running[1] }}.'}
      - {text: 40 to 50, correct: place == 1, why: 'In order of age, this bin starts at singer {{ running[1] + 1 }} and ends at singer {{ running[2] }}.'}
      - {text: 50 to 60, correct: place == 2, why: 'In order of age, this bin starts at singer {{ running[2] + 1 }} and ends at singer {{ running[3] }}.'}
    hints: Find the position of the middle singer, and then add up the bars from the left until you reach it.
    solution: |
      The middle one of {{ n }} is singer {{ (n + 1) / 2 }}. The bars hold {{ counts }}, so the running
      totals are {{ running }}. They first reach {{ (n + 1) / 2 }} in the bin from
      {{ edges[place + 1] }} to {{ edges[place + 2] }}.
    cases:
      - let: {place: 0, counts: 'integers(1, 4, 5) + [3, 3, 0, 0, 0]'}
      - let: {place: 1, counts: 'integers(1, 7, 5)'}
      - let: {place: 2, counts: 'integers(1, 4, 5) + [0, 0, 0, 3, 3]'}

  - id: predict-the-shape
    type: open
    lesson: histograms
    tags: [skew]
    cases:
      - prompt: |
          On an easy test, most students score between 85 and 100, and fewer and fewer score lower,
          down to 20. Name the shape of the histogram. How do you expect the mean and median to
          compare, and why?
        answer: |
          It is skewed to the left, since the long tail runs towards the low scores. Those scores pull
          the mean down and hardly move the median, so expect the mean to be the lower.
        points:
          - It is skewed to the left
          - The mean is below the median, because the low tail pulls it down
      - prompt: |
          Most patients leave a hospital within three days, and fewer and fewer stay longer, up to
          several months. Name the shape of the histogram of stays. How do you expect the mean and
          median to compare, and why?
        answer: |
          It is skewed to the right, since the long tail runs towards the long stays. Those stays pull
          the mean up and hardly move the median, so expect the mean to be the higher.
        points:
          - It is skewed to the right
          - The mean is above the median, because the long stays pull it up
      - prompt: |
          You measure everyone at a swimming class for toddlers, each of whom brings one parent. Name
          the shape of the histogram of heights. How well does the mean describe these people, and
          what is a better summary?
        answer: |
          It is bimodal, with one peak for the toddlers and one for the parents. The mean falls in the
          gap between them, and is close to nobody's height. Summarise the two groups separately.
        points:
          - It is bimodal
          - The mean falls between the peaks, and is typical of nobody
          - Describe the two groups separately

  - id: iqr-and-fence
    type: parts
    lesson: quartiles
    tags: [quartiles, outliers]
    let:
      is_far: pick([true, false])
      rest: sort(sample(arange(20, 46), pick([7, 8, 9])))
      x: shuffle(concat(rest, max(rest) + (integers(35, 55) if is_far else integers(1, 6))))
      box: five_numbers(x, "hinges")
      narrowest: five_numbers(x)
      widest: five_numbers(x, "weibull")
    # The verdict must be the same by every method of finding quartiles.
    require:
      - box.max > widest.upper_fence + 5 if is_far else box.max < narrowest.upper_fence - 5
    data: [x]
    prompt: A courier's {{ len(x) }} deliveries took {{ x }} minutes. Use any usual method for quartiles.
    parts:
      - id: iqr
        type: numeric
        prompt: What is the interquartile range?
        answer: box.iqr
        decimals: 2
        unit: minutes
      - id: fence
        type: numeric
        prompt: Where is the upper fence, by the rule of 1.5 IQRs?
        answer: box.upper_fence
        decimals: 2
        unit: minutes
        mistakes:
          - {answer: 1.5 * box.iqr, why: That is the distance from Q3 to the fence. Add it to Q3.}
      - id: flagged
        type: choice
        prompt: What does that rule say of the longest time?
        shuffle: false
        choices:
          - {text: It is an outlier, correct: box.max > box.upper_fence, why: 'A high outlier lies beyond the upper fence. The longest time is {{ box.max }}, and the fence is at {{ box.upper_fence }}.'}
          - {text: It ends the upper whisker, correct: box.max <= box.upper_fence, why: 'The whisker ends at the largest value inside the fence. The longest time is {{ box.max }}, and the fence is at {{ box.upper_fence }}.'}
    hints:
      - Sort the values. Q1 and Q3 are the medians of the lower and upper halves.
      - The upper fence is Q3 + 1.5 × IQR.
    solution: |
      1. In order, the times are {{ sort(x) }}.
      2. The median of the lowest {{ ceil(len(x) / 2) }} is Q1 = {{ box.q1 }}, and that of the highest
         {{ ceil(len(x) / 2) }} is Q3 = {{ box.q3 }}. The IQR is {{ box.q3 }} − {{ box.q1 }} = {{ box.iqr }}.
      3. The upper fence is {{ box.q3 }} + 1.5 × {{ box.iqr }} = {{ box.upper_fence }}, and
         {{ box.max }} lies {{ "beyond" if is_far else "inside" }} it.

  - id: compare-box-plots
    type: choice
    lesson: quartiles
    tags: [quartiles, plots]
    let:
      middle: shuffle([integers(40, 46), integers(54, 60)])
      half: shuffle([integers(6, 9), integers(13, 17)])
      north: middle[0] + [-half[0] - integers(8, 17), -half[0], 0, half[0], half[0] + integers(8, 17)]
      south: middle[1] + [-half[1] - integers(8, 17), -half[1], 0, half[1], half[1] + integers(8, 17)]
      higher: middle[0] > middle[1]
      wider: half[0] > half[1]
      reading: '"North has median " + text(middle[0]) + " and IQR " + text(2 * half[0]) + ". South has median " + text(middle[1]) + " and IQR " + text(2 * half[1]) + "."'
    prompt: |
      The box plots show the daily sales of two shops. Compared with South, what does North have?

      {{ boxplot(north, south, names=["North", "South"]) }}
    shuffle: false
    choices:
      - {text: A higher median and a larger IQR, correct: higher and wider, why: '{{ reading }}'}
      - {text: A higher median and a smaller IQR, correct: higher and not wider, why: '{{ reading }}'}
      - {text: A lower median and a larger IQR, correct: not higher and wider, why: '{{ reading }}'}
      - {text: A lower median and a smaller IQR, correct: not higher and not wider, why: '{{ reading }}'}
    hints: The mark inside a box is the median, and the length of the box is the IQR.
    solution: |
      North's box runs from {{ north[1] }} to {{ north[3] }}, with its mark at {{ north[2] }}. South's
      runs from {{ south[1] }} to {{ south[3] }}, with its mark at {{ south[2] }}. The whiskers play no
      part in the median or the IQR.

  - id: share-between-quartiles
    type: choice
    lesson: quartiles
    tags: [quartiles]
    let:
      marks: integers(20, 40) * 10 + cumsum(shuffle([40, 70, 120, 260, 90]))
    prompt: |
      The rents of 400 flats have a minimum of {{ marks[0] }}, Q1 of {{ marks[1] }}, a median of
      {{ marks[2] }}, Q3 of {{ marks[3] }} and a maximum of {{ marks[4] }}. Few rents are equal. About
      how many are between {{ marks[ends[0]] }} and {{ marks[ends[1]] }}?
    shuffle: false
    choices:
      - {text: '100', correct: 'ends[1] - ends[0] == 1', why: A quarter of the values lie between any two neighbours among these five figures.}
      - {text: '200', correct: 'ends[1] - ends[0] == 2', why: 'Half of the values lie between figures that are two steps apart, such as Q1 and Q3.'}
      - {text: '300', correct: 'ends[1] - ends[0] == 3', why: 'Three quarters of the values lie above Q1, and three quarters lie below Q3.'}
    hints: The five figures cut the flats into four groups of the same size, however wide each is.
    cases:
      - let: {ends: '[1, 3]'}
      - let: {ends: '[3, 4]'}
      - let: {ends: '[1, 4]'}
      - let: {ends: '[1, 2]'}
      - let: {ends: '[2, 4]'}
      - let: {ends: '[0, 3]'}

  - id: what-to-do-with-an-outlier
    type: open
    lesson: quartiles
    tags: [outliers]
    cases:
      - prompt: |
          In a list of adults' heights in centimetres, a box plot flags the value 1.74. What is the
          likely cause, and what should you do?
        answer: |
          No adult is 1.74 cm tall, so this is an error, most likely a height entered in metres. Check
          the original record and correct it to 174. If it cannot be checked, say whether you converted
          it or left it out.
        points:
          - It is an impossible value, probably entered in metres
          - Check the source and correct it, or report how it was handled
      - prompt: |
          A town is planning its flood wall. A box plot of 60 years of peak river levels flags two
          years, and the records confirm both. An analyst deletes them "because they are outliers".
          Is that right, and why?
        answer: |
          It is wrong. A flag is only a reason to check a value, and these values are real. They are also
          the floods that the wall is for, so deleting them understates the risk.
        points:
          - A flag does not make a value an error, so confirmed values stay
          - Deleting them hides the very floods that matter

  - id: proportions-from-a-table
    type: parts
    lesson: two-way-tables
    tags: [two-way-tables]
    let:
      counts: reshape(sample(arange(12, 95), 4), 2, 2)
      r: integers(0, 2)
      c: integers(0, 2)
      ages: '["young", "old"]'
      drinks: '["tea", "coffee"]'
      cell: counts[r, c]
      row: sum(counts[r])
      column: sum(counts[:, c])
      n: sum(sum(counts))
    require: [abs(cell / row - cell / column) > 0.05]
    prompt: |
      A café notes whether each customer is young or old, and which one drink they chose.

      {{ show_counts(counts, ages, drinks) }}
    parts:
      - id: joint
        type: numeric
        prompt: What proportion of all the customers are {{ ages[r] }} and chose {{ drinks[c] }}?
        answer: cell / n
        decimals: 3
        mistakes:
          - {answer: cell / row, why: That is out of one age group. Divide by all the customers.}
          - {answer: cell / column, why: That is out of those with one drink. Divide by all the customers.}
      - id: of-age
        type: numeric
        prompt: What proportion of the {{ ages[r] }} customers chose {{ drinks[c] }}?
        answer: cell / row
        decimals: 3
        mistakes:
          - {answer: cell / column, why: 'That is out of those who chose {{ drinks[c] }}. Divide by the {{ ages[r] }} customers.'}
          - {answer: cell / n, why: 'That is out of everyone. Divide by the {{ ages[r] }} customers.'}
      - id: of-drink
        type: numeric
        prompt: What proportion of those who chose {{ drinks[c] }} are {{ ages[r] }}?
        answer: cell / column
        decimals: 3
        mistakes:
          - {answer: cell / row, why: 'That is out of the {{ ages[r] }} customers. Divide by those who chose {{ drinks[c] }}.'}
          - {answer: cell / n, why: 'That is out of everyone. Divide by those who chose {{ drinks[c] }}.'}
    hints: The cell is the same each time. The group that follows "of" gives the total.
    solution: |
      - Of all the customers, the proportion is {{ cell }} / {{ n }} = {{ cell / n:.3f }}.
      - Of the {{ ages[r] }} customers, it is {{ cell }} / {{ row }} = {{ cell / row:.3f }}.
      - Of those who chose {{ drinks[c] }}, it is {{ cell }} / {{ column }} = {{ cell / column:.3f }}.

  - id: counts-or-rates
    type: choice
    lesson: two-way-tables
    tags: [two-way-tables]
    let:
      sizes: shuffle([20 * integers(2, 5), 20 * integers(10, 16)])
      gap: pick([-1, 0, 1])
      rates: integers(5, 10) / 20 + [gap * integers(2, 4) / 20, 0]
      late: round(sizes * rates)
      reading: '"Late parcels make up " + text(rates[0], ".0%") + " by road and " + text(rates[1], ".0%") + " by rail."'
    prompt: |
      A firm sent parcels by road and by rail. In this table, how is lateness associated with the route?

      {{ show_counts(columns(late, sizes - late), ["Road", "Rail"], ["Late", "On time"]) }}
    shuffle: false
    choices:
      - {text: Road parcels were more likely to be late, correct: gap > 0, why: '{{ reading }}'}
      - {text: Rail parcels were more likely to be late, correct: gap < 0, why: '{{ reading }}'}
      - {text: Both kinds were equally likely to be late, correct: gap == 0, why: '{{ reading }}'}
    hints: The routes carried different numbers of parcels, so compare proportions.
    solution: |
      By road, {{ late[0] }} / {{ sizes[0] }} = {{ rates[0]:.2f }} were late. By rail,
      {{ late[1] }} / {{ sizes[1] }} = {{ rates[1]:.2f }} were. The counts alone mostly reflect which
      route carried more parcels.

  - id: read-a-claim-from-a-table
    type: open
    lesson: two-way-tables
    tags: [two-way-tables]
    cases:
      - prompt: |
          Of the cyclists injured in a city last year, 70% wore a helmet. A columnist concludes that
          riders with helmets are more likely to be injured. Does that follow, and what should be
          compared?
        answer: |
          It does not follow. The 70% is a share of the injured, and it depends on how many riders wear
          helmets at all. If 90% do, they are injured at a lower rate than the others. Compare the
          proportion injured among riders with helmets with that among riders without.
        points:
          - It does not follow, since most riders may wear helmets anyway
          - Compare the proportion injured among wearers with that among the others
      - prompt: |
          Of 200 students who chose to attend a revision class, 160 passed. Of 600 who did not attend,
          360 passed. Are attending and passing associated among these students? Does the class
          cause passes?
        answer: |
          They are associated, since 80% of those who attended passed, against 60% of the others. The
          counts cannot show that the class is the cause. Students who chose to attend may also have
          worked harder in other ways.
        points:
          - They are associated, with pass rates of 80% and 60%
          - That does not show a cause, since the groups may differ in other ways
