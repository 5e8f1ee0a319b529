# Units that many courses teach, each with its usual terms. A language model wrote them.
# They let five examples of a tag stand for a whole unit. A course on none of these loses nothing.

programming basics: |
  for loop
  while loop
  if elif else
  break and continue
  variable scope
  function parameters and return values
  print and input
  string slicing and formatting
  list append and index
  dictionary keys and values
  tuples and sets
  boolean expression
  integer division and modulo
  mutable and immutable types
  list comprehension
  range and enumerate
  try except
  reading a text file
  global variable
  type conversion
  nested loops
  default arguments
  lambda

object orientation: |
  class and instance
  constructor and __init__
  self and this
  inheritance and subclasses
  polymorphism
  abstract class or interface
  method overriding
  private and public members
  static method
  getters and setters
  operator overloading
  generics and templates
  virtual function
  super call

memory and pointers: |
  pointer dereference
  malloc and free
  new and delete
  memory leak
  segfault
  stack and heap memory
  dangling pointer
  pass by reference
  valgrind
  destructor
  deep or shallow copy
  null pointer
  pointer arithmetic
  buffer overflow

data structures: |
  linked list node
  binary search tree
  hash table collisions
  stack and queue
  heap and priority queue
  AVL rotation
  tree traversal inorder
  trie
  iterator
  array resizing
  union find
  doubly linked list

algorithms: |
  big O running time
  merge sort and quicksort
  binary search
  recurrence and master theorem
  greedy algorithm
  divide and conquer
  NP complete reduction
  amortized analysis
  worst case complexity
  insertion sort

recursion: |
  recursive call
  base case
  tail recursion
  call stack depth
  memoization
  dynamic programming table
  knapsack subproblem
  backtracking
  fibonacci
  longest common subsequence

graphs: |
  breadth first search BFS
  depth first search DFS
  Dijkstra shortest path
  minimum spanning tree
  topological sort
  adjacency list
  vertices and edges
  max flow min cut
  Bellman Ford
  cycle detection
  connected components

systems: |
  threads and processes
  mutex and semaphore
  deadlock
  race condition
  virtual memory and page table
  cache miss
  assembly registers
  pipeline hazard
  fork and exec
  two's complement
  system call
  scheduler
  TCP and UDP
  IP routing
  sockets

databases: |
  SQL select query
  inner and outer join
  group by and having
  primary and foreign key
  normal forms
  subquery
  transaction
  table index
  ER diagram
  insert update delete
  schema constraint

web: |
  javascript promise and async await
  DOM event listener
  HTML form
  CSS flexbox
  react component state
  fetch and JSON
  REST endpoint
  callback and closure
  let const var
  node and express
  undefined property

version control: |
  git commit
  git push and pull
  merge conflict
  branch and checkout
  rebase
  clone a repository
  pull request on github
  gitignore
  stash
  detached HEAD
  remote origin
  ssh key or token for github

data wrangling: |
  pandas dataframe
  groupby and aggregate
  merge two tables
  missing values NaN dropna fillna
  pivot and melt, wide to long
  loc and iloc
  filter rows
  rename columns
  read_csv
  dplyr mutate and summarize
  parse dates
  drop duplicates
  apply a function to a column
  reset_index
  value_counts
  column dtype
  sort_values
  clean strings with regex
  numpy array shape
  SettingWithCopyWarning
  tidy data

visualization: |
  matplotlib figure
  seaborn
  ggplot aes and geom
  histogram bins
  scatter plot
  bar chart
  box plot
  axis labels and ticks
  legend
  subplots and facets
  color palette
  heatmap
  log scale axis
  line chart
  plot title
  save the figure
  overplotting
  density and violin plot

probability: |
  conditional probability
  Bayes theorem
  independent or mutually exclusive events
  expected value
  variance of a random variable
  binomial distribution
  Poisson
  normal distribution and z score
  pdf, pmf and cdf
  permutations and combinations
  dice, coins and cards
  with or without replacement
  joint and marginal
  P(A|B)
  geometric and exponential distribution
  law of large numbers
  Markov chain
  complement rule
  uniform distribution

inference: |
  p value
  null and alternative hypothesis
  confidence interval
  t test
  chi square test
  ANOVA
  standard error
  type I and type II error
  significance level alpha
  statistical power
  bootstrap resampling
  permutation test
  one sided or two sided
  margin of error
  sampling distribution
  central limit theorem
  reject or fail to reject
  degrees of freedom
  A/B test
  test statistic
  paired samples
  sample size

regression: |
  linear regression
  slope and intercept
  R squared
  residual plot
  least squares
  coefficient interpretation
  multicollinearity
  dummy variables
  interaction term
  logistic regression odds
  correlation coefficient
  outliers and leverage
  heteroskedasticity
  line of best fit
  lm and OLS summary
  predictor and response
  RMSE

machine learning: |
  train test split
  overfitting
  cross validation
  gradient descent
  loss function
  neural network backpropagation
  decision tree and random forest
  k nearest neighbors
  k means clustering
  regularization lasso ridge
  precision and recall
  confusion matrix
  sklearn fit predict
  feature scaling
  PCA
  bias variance tradeoff
  hyperparameters

derivatives: |
  limit
  continuity
  derivative
  chain rule
  product and quotient rule
  implicit differentiation
  related rates
  L'Hopital
  tangent line
  critical points and concavity
  partial derivative and gradient
  optimization maximum

integrals: |
  integral
  u substitution
  integration by parts
  partial fractions
  Riemann sum
  area between curves
  volume of revolution
  improper integral
  antiderivative
  double integral bounds
  trig substitution
  differential equation

series: |
  series converges or diverges
  ratio test
  Taylor series
  power series radius
  geometric series
  alternating series
  sequence limit
  comparison test
  Fourier series

linear algebra: |
  matrix multiplication
  eigenvalues and eigenvectors
  determinant
  row reduce
  span and basis
  linear independence
  null space and rank
  inverse matrix
  orthogonal projection
  diagonalize
  linear transformation
  dot product
  SVD

proofs: |
  proof by induction
  contradiction
  contrapositive
  truth table
  quantifiers
  set union and subset
  injective and surjective
  equivalence relation
  modular arithmetic
  pigeonhole principle
  epsilon delta
  finite automata and regular languages
  group homomorphism

mechanics: |
  Newton's laws
  free body diagram
  friction on an incline
  projectile motion
  velocity and acceleration
  momentum and collisions
  kinetic and potential energy
  torque
  moment of inertia
  centripetal force
  tension in a pulley
  work and power
  spring and pendulum
  gravity and orbits
  stress and strain in a beam

electricity: |
  electric field
  Gauss's law
  Coulomb's law
  voltage and current
  resistors in series and parallel
  capacitor
  Kirchhoff's rules
  magnetic field
  induction and flux
  Ohm's law
  RC circuit
  op amp
  impedance and phasor
  transistor
  Thevenin equivalent

waves and quanta: |
  wavelength and frequency
  standing wave
  interference and diffraction
  lens and mirror
  refraction
  Doppler effect
  photon
  wave function
  Schrodinger equation
  special relativity
  polarization

thermodynamics: |
  entropy
  enthalpy
  Gibbs free energy
  heat capacity
  ideal gas law
  Carnot engine
  calorimetry
  adiabatic and isothermal
  Hess's law
  phase diagram
  heat transfer
  fluid pressure and Bernoulli

general chemistry: |
  moles and molar mass
  stoichiometry
  balance the equation
  molarity and dilution
  equilibrium constant
  Le Chatelier
  pH and buffers
  pKa and acid strength
  rate law
  redox and oxidation state
  electron configuration
  Lewis structure
  VSEPR geometry
  hybridization
  periodic trends
  intermolecular forces

organic reactions: |
  SN1 and SN2 substitution
  E1 and E2 elimination
  nucleophile attacks the electrophile
  leaving group
  carbocation rearrangement and hydride shift
  curved arrow pushing
  Markovnikov addition to an alkene
  Grignard reagent
  aldol and enolate
  aromatic substitution ortho meta para
  radical halogenation NBS
  hydroboration BH3
  reduction with NaBH4 or LiAlH4
  oxidation with PCC
  Diels Alder
  synthesis route and reagents
  major product
  protonation and proton transfer
  Zaitsev and bulky base
  resonance stabilized intermediate
  ozonolysis
  epoxide opening
  alkyl halide

stereochemistry: |
  R and S configuration
  chiral center
  enantiomers and diastereomers
  meso and achiral
  Fischer projection
  Newman projection gauche anti
  chair conformation and ring flip
  axial and equatorial
  wedge and dash
  cis trans E Z isomers
  optical rotation and enantiomeric excess
  racemic mixture
  CIP priority rules
  mirror image
  plane of symmetry

spectroscopy: |
  proton NMR
  carbon 13 spectrum
  chemical shift ppm
  singlet doublet triplet quartet
  splitting and coupling constant
  peak integration
  IR stretch wavenumber
  broad peak
  mass spec m/z
  molecular ion and fragments
  isotope pattern
  UV vis absorbance
  deshielded
  degrees of unsaturation
  solvent peak CDCl3

bench work: |
  recrystallization
  distillation
  reflux condenser
  extraction in a separatory funnel
  TLC plate and Rf
  column chromatography
  melting point
  percent yield
  titration with a burette
  pipette
  vacuum filtration
  drying agent
  fume hood and waste
  goggles and gloves
  rotovap
  gel electrophoresis
  centrifuge
  microscope slide
  glassware
  oscilloscope and multimeter
  measurement uncertainty

cell biology: |
  cell membrane transport
  mitochondria and ATP
  glycolysis and Krebs cycle
  photosynthesis
  enzyme kinetics
  protein folding and amino acids
  organelles
  signaling pathway
  mitosis and the cell cycle
  osmosis
  lipids

genetics: |
  DNA replication
  transcription and translation
  codon and mRNA
  allele dominant recessive
  Punnett square
  meiosis and crossing over
  mutation
  pedigree
  gene expression operon
  PCR
  linkage

evolution and ecology: |
  natural selection
  genetic drift
  Hardy Weinberg
  phylogenetic tree
  speciation
  food web
  population growth
  fitness and adaptation
  ecosystem and niche
  carbon cycle and climate

physiology: |
  neuron action potential
  synapse
  heart and blood pressure
  kidney nephron
  hormones
  muscle contraction
  immune antibodies
  lungs and gas exchange
  bones and anatomy
  digestion
  drug dosage

microeconomics: |
  supply and demand
  elasticity
  marginal cost and revenue
  consumer surplus
  deadweight loss
  monopoly
  utility and indifference curves
  opportunity cost
  externality
  Nash equilibrium
  price ceiling
  comparative advantage

macroeconomics: |
  GDP
  inflation and CPI
  unemployment
  monetary policy and the central bank
  fiscal multiplier
  aggregate demand
  IS LM
  exchange rate
  Solow growth
  Phillips curve
  money supply

accounting and finance: |
  debit and credit
  balance sheet
  journal entry
  depreciation
  income statement
  cash flow
  net present value
  bond yield
  accrual
  inventory FIFO LIFO
  CAPM and WACC

psychology: |
  classical and operant conditioning
  working memory
  cognitive bias
  attachment and development
  personality traits
  conformity
  perception
  mental disorders
  reinforcement
  independent and dependent variable in an experiment

writing: |
  thesis statement
  citation in MLA or APA
  bibliography
  paragraph and topic sentence
  rough draft and revision
  quoting and paraphrase
  scholarly sources
  introduction and conclusion
  counterargument
  plagiarism
  outline
  close reading of a passage

humanities: |
  the author's argument
  utilitarianism and Kant
  free will
  premise and validity
  narrator and theme
  metaphor in a poem
  empire and revolution
  primary source
  the Cold War
  constitution and the courts
  social class and inequality
  democracy and the state

languages: |
  verb conjugation
  subjunctive
  past tense
  vocabulary list
  pronunciation
  noun gender and articles
  translate a sentence
  word order
  characters and tones
  direct object pronoun
