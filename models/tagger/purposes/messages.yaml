# What a message in a course's channel is for. Each kind is a name and its examples, one on a line.
# A language model wrote them all: none is from a real channel. [file] stands for an attachment.
# To mend a misreading, add a few examples of its kind and run `make purposes`.
#
# The kinds down to `labs` ask for help, and the rest are chatter. `technical` is worded just as
# requests for help are, so only a course's own tagger learns from it.

exams: |
  is the final cumulative
  what room is the midterm in?
  can we use a calculator on the quiz
  midterm location??
  how many questions are on the exam
  do we get a formula sheet or do we have to memorize everything
  Will chapter 7 be on the second midterm?
  are there practice exams anywhere
  I have another final at the same time, who do I talk to
  exam 2 solutions?
  is it multiple choice or free response
  Can the note sheet be typed or does it have to be handwritten?
  when's the review session
  i'm sick and the test is in two hours, what do i do
  does the quiz cover this week's lecture
  need to take the makeup exam, not sure how to sign up
  what should we focus on for the final
  is the prelim in person
  Hi, I have extended time through disability services but haven't gotten an email about my exam room.
  how much time do we get for the test
  open book or closed?
  the answer key for practice exam 1 seems wrong on #4
  do we need a blue book
  what are we allowed to bring tomorrow
  will we have to write proofs on the exam
  anyone know if the final is curved
  lockdown browser kicked me out in the middle of the quiz
  Do we need to know the derivations for the midterm or just how to apply them?
  quiz timer ran out before I could submit
  can't find my seat assignment for the exam
  is a periodic table provided
  best way to study for this midterm? the practice problems feel nothing like lecture
  final date?
  are old exams a good guide to what'll be asked
  i missed the quiz this morning, is there a retake
  what time does the exam start
  scratch paper allowed?
  do i need my student id for the test
  is there a conflict exam
  wait the midterm is THIS thursday?? syllabus says next week
  does anyone have the list of topics for exam 3
  the practice final link gives a 404
  sorry if this was asked already but is the exam online
  will there be coding questions on paper
  my flight home is before the final, can I take it early
  exam room?
  is tomorrow's quiz in class or online
  how many midterms are there
  are notes allowed on the practical
  do they give us the table of values on the test
  i have three finals on the same day
  not sure which room I'm in for the exam, last name starts with M
  does the final replace the lowest midterm
  will the exam ask us to write definitions
  can we leave early if we finish the exam
  need to reschedule my midterm
  what's on the quiz
  is the stuff from today fair game for the exam
  study guide coming?
  can't make the review session, will it be recorded
  model kits allowed on the test?
  pen or pencil for the final
  how similar is the real exam to the practice one
  haven't received my exam accommodation confirmation
  the quiz closed before the time it said
  are we tested on the readings too
  can someone confirm the midterm is at 7 and not 6
  question 3 on the sample exam, why is it B
  can we see our graded exams
  do we have to memorize all the reagents
  is there a lab practical
  i overslept and missed the midterm, what are my options
  front and back for the cheat sheet or just one side
  left handed desk for the exam, who do I ask
  nervous about the exam, what's the best way to prepare for the proofs
  yall know if the final is in the same room
  mt1 solutions anywhere
  quiz tmrw or thurs
  ok so I just noticed the midterm is the same night as my sister's wedding 😭 any chance of taking it a different day
  is the practice mt harder than the real one lol
  exam 2 covers what exactly
  r calculators ok
  bro what do we even study for this quiz, is there a list
  my bus gets in at 9:10 and the exam starts at 9, will they still let me in
  midterm seating chart anyone
  does anyone actually know when the final is, the registrar says one thing and the prof said another
  practice exam 4c anyone
  so is the exam 7pm or 7:30
  was the thing from the end of lecture testable
  got a migraine halfway through the test and couldn't finish, is there anything I can do
  notecard size?
  we get the tables on the exam right
  not sure if I should be memorizing the constants or what
  my coach just told us we travel on the day of the exam
  have jury duty the morning of the midterm
  finals schedule has me in two places at once
  I have a conflict with the exam time
  missed the quiz because of a doctor's appointment
  how long is the quiz
  how long will the final be
  how long is the second exam going to be
  hi, will the midterm have short answer questions
  hello, will the exam have a written section
  hey, does the final have an essay part
  hi all, is the quiz timed
  can i bring my own formula sheet to the final
  can I bring a water bottle into the exam
  can i bring a ruler to the midterm
  am i allowed a cheat sheet for the quiz
  can the cheat sheet be printed
  can i use my notes on the midterm
  can I write on both sides of the note card
  can i sit the final with the other section
  should i bring a laptop to the exam
  my accommodations aren't showing for the test
  the practice test has no answers
  two finals at the same hour
  the quiz closed on me halfway through
  final in the usual room or the gym
  bluebook or laptop for the midterm

assignments: |
  when is hw 4 due
  is pset 3 due at midnight or noon?
  can we work with a partner on this project
  hw5 q2 hint pls
  stuck on problem 3b
  how long should the essay be
  do we submit a pdf or the notebook
  are we allowed to use outside libraries
  what does question 4 mean by "justify"
  can I use a late day on the project
  I uploaded the wrong file and the deadline passed
  does the word count include the bibliography
  where is the starter code
  the spec says two different things about empty input
  no idea how to even start part 2
  Do we have to show our work for the short answer ones?
  is problem 6 optional
  can i get an extension, i've been sick all week
  MLA or APA?
  my partner dropped the class and I don't have a group now
  is there a typo in number 5? the units don't work out
  how many sources do we need for the paper
  do we need to handle invalid input
  i keep getting 0.42 for q3 but the site says it's wrong
  can we resubmit
  worksheet 7 isn't posted yet
  what format should the report be in
  For the reading response, are we supposed to summarize or argue?
  how many submissions do we get per day
  does only one person in the group have to submit
  project 2 deadline?
  lost on the last question of the problem set
  is handwritten ok for the homework
  are helper functions allowed
  can someone check my approach for 2a, I used induction on n
  not sure what they want for the reflection section
  how many decimal places should we round to
  the dataset for the assignment has missing values, do we drop them
  my teammate hasn't replied in a week and the proposal is due friday
  submitted 3 min late 😭 does that count as a whole day
  can we pick our own topic for the final project
  been on question 7 for three hours and I'm getting nowhere
  is the presentation supposed to be 5 or 10 minutes
  do test cases count toward the project score
  I don't get what the prompt is asking
  are we allowed to use chatgpt for the homework
  online homework marks my answer wrong even though it matches the book
  which problems from chapter 4 are assigned
  forgot to add my partner to the submission
  need help with hw 2
  anyone else getting a negative number for part c? that can't be right
  has anyone figured out number 8
  is the checkpoint graded
  lol i have no clue what 4b is asking, any pointers
  hey quick question, should the function print or return the result
  Thanks for the extension! Does it apply to the peer review too?
  extra credit due date
  the instructions mention a template but I can't find it
  hw due date says sunday on canvas but friday on the pdf
  confused by the wording of question 2
  do we round at each step or only at the end
  assignment 3 won't open
  can we change the function signatures
  should I delete the print statements before submitting
  what do we name the file
  is there a page limit
  our group has five people, is that allowed
  looking for a project partner, how do we get matched
  can I reuse code from lab in the project
  the sample output doesn't match the description
  are comments required
  is it ok to use a different dataset
  how detailed does the explanation need to be
  late days left?
  where do i turn in the worksheet
  i don't see a place to submit
  no clue what to do for the last part
  q5 makes no sense
  the hint for problem 2 just confused me more
  part d, are we assuming the same values as part c
  is the answer to 1a supposed to be a fraction
  do we need to cite lecture
  need one more day on the paper, family emergency
  do the practice problems get collected
  can we assume the input is sorted
  is the reading due before class or after
  what counts as collaboration
  which template do we use for the poster
  I answered in the wrong box, will it still be graded
  problem 9 refers to a figure that isn't there
  the data file for the homework is empty
  does the appendix count toward the limit
  peer review hasn't been assigned to me
  my submission shows as missing
  do slip days apply to the final project
  can we hardcode the file name
  is it fine if my answer is slightly different from the key
  are we meant to do both versions or choose one
  is it just me or is the link for hw 6 dead
  am I the only one who can't open the assignment
  ugh ok I give up, how do you do number 4
  haha I think I deleted the starter file, where do I get another
  this homework is killing me, can someone explain what 2c wants
  ps3 #2 anyone
  anyone get 5b
  hw due tonight or tomorrow night
  q4 help
  2c??
  pset 6 number 3, how
  still at 7/10 on this one and out of ideas
  my partner ghosted me lol what do i do
  our third member just withdrew, are we ok as two
  we want to do something with spotify data, would that be approved
  thinking of writing about the housing market for my paper, too broad?
  would a survey of our friends count as real data or nah
  is it cheating if i looked at stack overflow for one line
  ngl i forgot the hw existed, can i still turn it in
  wait we had to include a title page??
  how much of it has to be done for the checkpoint
  haven't gotten any comments on our draft
  do yall want the code in the pdf too
  can we skip the ones that say challenge
  my teammates want to change topics a week before the deadline
  anybody else's numbers for 3 come out super weird
  idk what "interpret" means in question 2
  did the due date change or am i crazy
  teammate pushed over all my work
  the homework says use method A but we only learned B
  accidentally submitted a blank file 💀 can someone reopen it
  is the bonus question worth doing, like does it add points
  do all of us need to present
  no group yet, is that a problem
  for the one with the ladder do we ignore friction
  the link to the assignment is broken
  the homework file is corrupted
  the project page is broken
  how long is the report meant to be
  can i submit the homework by email
  can I use a different language for the project
  could i hand in the essay on paper
  may I redo the assignment
  my partner stopped replying a week ago
  one of our teammates hasn't done anything
  we never got feedback on our proposal
  haven't been assigned a mentor yet
  our group is down to two people
  still don't have a partner
  essay due at noon or midnight
  pset due in class or online
  nobody in my group answers my emails
  uploaded the wrong draft by accident
  the rubric link goes nowhere
  my peer review never showed up
  reading response box is locked already
  footnotes or in-text for the paper
  haven't heard back about my extension
  we picked a topic that another team took
  who submits for the group?
  who goes first in the presentations?

grades: |
  when will the midterm grades be out
  how do I ask for a regrade
  my hw 2 score is missing from canvas
  is the lowest quiz dropped?
  what's the cutoff for an A
  i got a zero on a lab that i turned in
  how much is the final worth
  is there a curve
  I think question 3 was graded wrong on my exam
  gradebook shows 0 for participation but I've been to every section
  what was the class average
  lost 5 points for style and there's no comment saying why
  any extra credit opportunities?
  regrade deadline?
  can i still pass if i failed the first midterm
  how is participation calculated
  grades back yet?
  I was marked late but I submitted on time
  where can I see the feedback on my essay
  does attendance count toward the grade
  my points don't add up to the total
  can I switch to pass/fail
  what's the late penalty
  clicker points aren't showing up for me
  do you round an 89.5
  my partner got a different score for the same submission
  still haven't heard back on my regrade request from two weeks ago
  is there partial credit
  how are the labs weighted
  the rubric took off for something that wasn't in the instructions
  canvas and gradescope show different scores
  can the final replace a bad midterm
  exam scores when
  I was there but got marked absent
  my lab grade dropped and I don't know why
  full marks on the autograder but 70 in the gradebook
  the grader missed my second page
  points taken off for an answer that matches the key
  what do I need on the final to get a B
  who graded problem 2
  grade hasn't updated since the regrade
  excused absence still shows as a zero
  are quiz scores curved too
  can't see the comments on my report
  is a C- passing
  how do i check my current grade
  what was the median on the midterm
  -3 for sig figs seems like a lot, can that be looked at
  two of my homeworks are still ungraded
  do we lose points for going over the limit
  the late penalty was applied even though I had an extension
  does the survey count for credit
  my quiz says 0/10 but I took it
  when do final grades post
  do u guys round grades
  yall drop a quiz right
  so a 92.9 is an A- or an A
  lmao why do i have a 12% in the gradebook, i turned everything in
  exam grades this week or next
  my TA took off 10 pts and idk why
  does pass/fail count toward the major
  how cooked am i if i missed two labs, like can i still pass
  where do i see how many slip days i have
  i think the points got added wrong on page 3
  my quiz still shows as missing
  got a zero on something I turned in
  regrade has been pending for two weeks
  participation says 0 but I came every week
  late penalty applied even though I had an extension
  essay came back with no comments

logistics: |
  where are office hours
  is lecture recorded
  OH today?
  is there class on monday
  zoom link isn't working
  can I go to a different discussion section this week
  which edition of the textbook do we need
  where are the slides posted
  i'm on the waitlist, should I keep doing the assignments
  no one is here at office hours, did they move
  is attendance mandatory
  what's the professor's email
  the recording from tuesday has no audio
  I just added the class and can't see the course page
  do we have section the week of thanksgiving
  what's the reading for thursday
  is class cancelled because of the snow
  how do I switch sections
  i'll be away for a tournament next week, how do I make up what I miss
  room number for recitation?
  can't find the syllabus
  who is the TA for section 104
  do we need to buy the access code
  when is the drop deadline
  could someone share notes from today, I was out sick
  is there tutoring for this class
  Is it okay to audit?
  the office hours queue is closed but the calendar says it's open
  need a permission number to enroll
  can the slides be posted before lecture
  does anyone know what we covered on friday
  I tested positive for covid, what should I do about discussion
  are there any evening office hours
  passcode for the zoom?
  where do I send my accommodation letter
  is the guest lecture required
  the library copy of the book is checked out, is there a pdf
  how do i register my iclicker
  been waiting in the zoom waiting room for 20 min
  Good morning! Could you tell me whether the seminar meets in the usual room today?
  are we meeting in person tomorrow
  link to the course calendar please
  the door to the classroom is locked
  can I meet with someone one on one
  lecture 12 video is missing
  who do I contact about a schedule conflict
  do I need linear algebra for this course
  attendance code didn't work for me
  anyone in office hours right now?
  is the prof holding office hours this week
  lecture cancelled?
  where's discussion today
  can't get into the piazza
  not on the roster yet
  what chapter are we on
  do we need the book for class
  are the annotated notes going to be uploaded
  the livestream is frozen
  can't hear anything on zoom
  my section conflicts with work now
  is there a way to get captions on the videos
  what's the best way to reach the instructor
  i've been in the queue for two hours and nobody has come
  missed the first week, what do I need to catch up on
  do I have to tell someone if I skip section
  is this the right place to ask about enrollment
  does the holiday change our schedule
  TA never showed up to our section
  what building is the help room in
  slides for week 5 are the same as week 4
  can grad students take this for credit
  do we need a laptop in class
  how many absences are allowed
  link for the survey?
  where's the sign up sheet
  what time does recitation start
  the calendar and the syllabus disagree about next week
  my advisor needs a form signed, who can do that
  anyone at OH rn? the room's empty
  is OH still on
  oh queue is stuck
  can a TA message me
  can someone from staff check my email from monday
  could a TA come to table 4
  is any TA online
  syllabus pls
  zoom link pls
  slides anyone
  class in person tmrw?
  wait is there lecture today, nobody's here
  which course comes after this one
  would you recommend taking this with the lab or after
  how do I apply to be a TA for this class
  can the prof write recommendation letters
  I think I left my notebook in the exam room, did staff collect anything
  is there a lost and found for the lab
  who do I ask about a private matter
  section got moved and idk where
  im 4th on the waitlist, what are my chances
  my kid is sick so I can't come in today, is there a way to join remotely
  gonna miss discussion for an interview, do i need to do anything
  do we rly need the textbook
  when's the last day to withdraw
  is monday's class on zoom
  is lecture remote this week
  is section online or in person friday
  does the prof take undergrads for research
  i'll be at a conference during next week's lecture
  are office hours in the new room now
  is lecture moving to a different building
  are sections being moved next week
  can i bring a friend to lecture
  can i come to office hours without an appointment
  any review sessions on weekends
  any evening OH
  OH happening this afternoon
  monday's recording isn't up yet
  today's slides aren't on the site
  the lecture capture cuts off halfway
  zoom link for section is dead
  still on the waitlist and can't see the course page
  my clicker didn't register today
  nobody showed up to lead our discussion
  reserve copy of the reader is missing
  lecture in person or zoom this week
  never got the enrollment email
  the syllabus and the calendar disagree about the holiday
  any way to switch recitations
  who runs the thursday section
  who do I email about a missed class?
  who is holding office hours today?

tools: |
  gradescope won't accept my upload
  how do I install python on a mac
  the grader has been stuck on pending for an hour
  can't log in to the course server
  vscode doesn't find my compiler
  jupyter kernel keeps dying
  is canvas down for anyone else
  git push rejected
  I have a merge conflict and I'm scared to touch anything
  ssh keeps asking for a password
  which version of java should we use
  rstudio won't knit my file
  pip install fails on windows
  accidentally deleted my project folder, can I get it back
  matlab license expired
  wsl won't start
  how do I open the terminal in the right directory
  my repo is in a detached head state
  the submit button is greyed out
  latex won't compile and I can't tell why
  datahub is not loading
  conda environment won't activate
  debugger skips my breakpoints
  can't clone the starter repo, permission denied
  does the software run on a chromebook
  site's down
  submission server broken?
  the notebook won't export to pdf
  i committed to the wrong branch
  my access code says it's already been used
  excel isn't showing the trendline equation
  chemdraw won't let me sign in
  how do I load the csv into colab
  the vm is super slow and freezes when I run make
  it says python is not recognized as a command
  docker image from the setup guide won't build on my m2
  package won't install, says it's not available for this version of R
  my changes aren't showing up on github
  laptop died and my code was only on it
  never got the invite to the homework site
  the simulator crashes on launch
  intellij can't find junit
  I followed the setup tutorial but step 4 doesn't match what I see
  stata says the file can't be opened
  the page just spins when I click submit
  autograder timing out again
  webassign not loading
  how do i undo my last commit
  all my cells disappeared after I refreshed
  tests won't run at all
  wrong python version and I don't know how to change it
  grader not responding
  is the server down
  can't ssh in
  vpn won't connect so I can't reach the lab machines
  editor shows red squiggles everywhere but it runs
  the run button does nothing
  git says I have unmerged paths
  git won't let me pull because of local changes
  says my branch is behind and won't push
  pushed but the grader still sees my old code
  import works in the terminal but not in the notebook
  kernel won't connect
  out of disk quota on the cluster
  can't find where it saved my file
  anaconda installer fails at the end
  my mac says the app is from an unidentified developer
  two versions of python and they're fighting
  how do I get the extension to work
  stuck in vim
  cell has been running for 20 minutes
  knitting fails but the chunks run fine
  can't read the csv, says no such file
  upload stuck at 99%
  password reset email never comes
  the drawing tool won't let me add a charge
  the homework site logged me out and lost my answers
  spss won't open the data
  do I need to install anything before the first lab
  which IDE should I use
  can I use an ipad for this
  how do you zip a folder
  autograder gives no output at all
  the style checker complains about every line
  screen goes black when I start the simulator
  my environment broke after the update
  tidyverse won't load
  how to set the working directory
  path not found when I compile
  still can't get it installed after three tries
  is gradescope being weird for anyone else
  new laptop and nothing runs anymore
  gradescope down??
  is the hub dead for everyone or just me
  ide won't open
  my terminal is yelling at me about permissions lol
  git is being so weird rn, it says nothing to commit but i changed stuff
  wifi cut out mid quiz and now it's locked
  bruh the site logged me out and won't let me back in
  mac update nuked my setup 😭
  pip hates me, nothing installs
  kernel died again rip, how do i stop that
  spilled coffee on my laptop, are there loaners
  will a tablet be enough for this course
  the autograder is giving everyone zeros i think
  canvas ate my submission
  notebook has been loading for twenty minutes
  the simulator has been frozen since lunch
  install has been stuck at 99% forever
  stata says my license ran out
  the homework site logs me out every minute
  matlab has said busy for an hour
  access code says already used
  my submission has been queued all night

trouble: |
  my code works locally but fails on the autograder
  segfault in my destructor
  infinite loop and I can't see why
  my output has an extra blank line
  getting a null pointer exception on line 42
  why does my function return None
  test 7 fails and all the others pass
  my program prints nothing
  off by one somewhere, the last element never gets printed
  valgrind says I'm leaking 24 bytes
  my plot is blank
  the merge doubled my number of rows
  my model gets 100% accuracy which seems wrong
  recursion never hits the base case
  list changes when I modify the copy
  everything comes out as NaN after the groupby
  my loop only runs once
  it compiles but the answer is garbage
  the numbers are right but in the wrong order
  my integral comes out negative and it's supposed to be an area
  my p value is bigger than 1
  the balance sheet doesn't balance and I've checked it three times
  expected and actual look identical but the test fails
  my circuit outputs 0V no matter what
  the loss goes to infinity after a few epochs
  i get a different answer from the solutions
  help my code broke and i didn't change anything
  it worked yesterday and now it doesn't
  keeps saying index out of range
  program hangs after reading the input
  my sort drops duplicates
  ugh why is this still failing, I've tried everything
  the histogram only shows one bar
  variable is undefined even though I defined it above
  cant get the dates to parse
  my regression coefficients flip sign when I add a variable
  my proof falls apart in the inductive step
  i end up with an extra carbon in my product
  Traceback (most recent call last): File "main.py", line 12, in <module> print(total / count) ZeroDivisionError: division by zero
  TypeError: unsupported operand type(s) for +: 'int' and 'str'
  ModuleNotFoundError: No module named 'numpy'
  error: expected ';' before '}' token
  Segmentation fault (core dumped)
  Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 5 out of bounds for length 5
  undefined reference to `main' collect2: error: ld returned 1 exit status
  fatal: not a git repository (or any of the parent directories): .git
  KeyError: 'age'
  Error in library(ggplot2) : there is no package called 'ggplot2'
  IndentationError: unexpected indent
  ValueError: could not convert string to float: 'N/A'
  make: *** No rule to make target 'test'. Stop.
  FAILED test_remove - AssertionError: assert [1, 3] == [1, 2, 3]
  bash: gcc: command not found
  Permission denied (publickey).
  ! [rejected] main -> main (fetch first) error: failed to push some refs
  RecursionError: maximum recursion depth exceeded
  Error: object 'df' not found
  ! LaTeX Error: Missing $ inserted.
  FileNotFoundError: [Errno 2] No such file or directory: 'data.csv'
  Warning message: NAs introduced by coercion
  AttributeError: 'NoneType' object has no attribute 'next'
  Test failed: expected 15 but got 14. 0/5 points
  Error 403: You are not authorized to view this page
  Submission failed. File exceeds the maximum size
  Incorrect. Check your significant figures. 1 attempt remaining
  Your session has expired. Access denied for this course
  ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000010
  Index exceeds matrix dimensions.
  ConvergenceWarning: lbfgs failed to converge
  The autograder failed to execute correctly. Contact your course staff
  ```for i in range(len(xs)): xs.remove(xs[i])``` this crashes halfway through
  ```NameError: name 'result' is not defined``` what am I missing
  ```int *p; *p = 5;``` why is this bad
  ```SyntaxError: invalid syntax```
  ```Error in lm.fit(x, y): NA/NaN/Inf in 'y'```
  ```npm ERR! code ENOENT``` getting this on the first step
  got this when I ran the tests: ```Timeout after 10 seconds```
  [file]
  [file] ?
  [file] ???
  [file] help
  [file] what does this mean
  [file] why
  [file] getting this
  [file] is this right?
  [file] anyone seen this before
  [file] this keeps happening
  [file] what am I doing wrong
  [file] i get this when i run it
  [file] is it supposed to look like this
  [file] stuck here
  [file] can't get past this screen
  [file] where did I mess up
  [file] my output vs the expected
  [file] this one, part b
  [file] how do I read this graph
  [file] um
  [file] this popped up when I tried to submit
  [file] here's my work so far, the answer should be 12
  [file] any ideas
  [file] lost points here and not sure why
  [file] same error again
  [file] which peak is which
  [file] this doesn't look right
  [file] pls help 😭
  [file] my plot looks like this
  [file] happens every time I open it
  someone please help
  help pls
  can a TA take a look at my submission
  I'm so lost, can anyone walk me through it
  bump, still need help with this
  anyone else getting this error?
  my function works for positive numbers only
  while loop never ends
  getting None printed after my output
  the counter resets every time
  it skips the first line of the file
  my if statement is always true
  strings won't compare equal
  dictionary only keeps the last value
  hidden tests fail and I have no idea why
  passing 9 of 10 tests
  the last test times out
  my class can't see its own variable
  output is one line short
  input is read as a string and the math breaks
  crashes on empty input
  my swap doesn't swap
  the recursion returns the right thing then loses it
  x axis labels are all overlapping
  legend is covering my data
  filter returns zero rows
  mean comes out as NA
  my r squared is negative
  residual plot has a curve in it
  confidence interval doesn't contain the estimate
  test accuracy is way worse than training
  get a different result each time I run the simulation
  column names got messed up after the join
  my boxplot is just a line
  my equation won't balance
  I keep drawing five bonds to carbon
  my mechanism gives the wrong stereochemistry
  i get the opposite product from the answer key
  my name for the compound is marked wrong
  the integration doesn't add up to the number of hydrogens
  units don't cancel
  i'm off by a factor of 2
  my matrix isn't invertible but the problem says it is
  my answer is twice the one in the back of the book
  this is driving me crazy, the same input gives two different outputs
  I swear my code is right but it keeps failing lol
  been staring at this for an hour and can't find the bug
  nothing happens when I run it
  something's wrong with my loop
  code runs forever
  everything is failing now
  wrong answer on the second example
  NameError: name 'x' is not defined
  IndexError: list index out of range
  UnboundLocalError: local variable 'count' referenced before assignment
  TypeError: 'str' object does not support item assignment
  EOFError: EOF when reading a line
  Main.java:14: error: cannot find symbol
  error[E0382]: borrow of moved value
  CONFLICT (content): Merge conflict in README.md Automatic merge failed
  zsh: command not found: python
  SettingWithCopyWarning: A value is trying to be set on a copy of a slice from a DataFrame
  ValueError: Found input variables with inconsistent numbers of samples: [120, 30]
  Error in mutate(): could not find function "%>%"
  Error: non-numeric argument to binary operator
  LinAlgError: Singular matrix
  UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff
  Process finished with exit code 139
  Ran 6 tests in 0.004s FAILED (failures=2)
  Expected: "Hello, world" Actual: "Hello world"
  502 Bad Gateway
  This assignment is locked
  Your answer is incorrect. The structure has an invalid valence
  License checkout failed
  Instrument error: sample not detected
  Time limit exceeded on test 4
  Unable to process your submission, please try again later
  Score: 0.0/20.0 required file not found
  1H NMR: 7.2 (m, 5H), 3.6 (s, 2H), 2.1 (s, 3H) can't work out the structure
  ```def area(r): print(3.14 * r * r)``` test says it returns None
  ```df.groupby('year').mean()``` throws an error about strings
  ```while i < 10: print(i)``` never stops
  ```Traceback (most recent call last): File "hw2.py", line 3 KeyError: 0```
  [file] huh
  [file] thoughts?
  [file] is this normal
  [file] no idea what this is
  [file] it won't go away
  [file] been getting this all night
  [file] does this count as done
  [file] marked wrong
  [file] my terminal
  [file] the error
  [file] this is what the grader shows
  [file] did I draw this correctly
  [file] my flask turned this color
  [file] how is this not the answer
  [file] can't figure out the next step
  [file] what now
  [file] so this happened when I hit run
  [file] should the residuals look like this
  [file] from the practice exam, don't get it
  [file] this line keeps failing
  my character walks through walls lol help
  the game freezes when you win
  my program thinks 9 is prime
  it says february has 30 days
  the total keeps coming out as 0
  pyramid prints sideways
  the ball goes off the screen and never comes back
  the menu shows up twice
  score goes up even when you miss
  my password checker accepts everything
  every student gets the same grade in my output
  the timer counts down too fast
  my map is just gray
  average age comes out as 340 💀
  my chart has like 500 labels on the x axis
  all my predictions are the same class
  dates are sorted alphabetically for some reason
  half my rows vanished
  i somehow have negative mass lol what did i do
  my car is going faster than light in part b so something's off
  probability came out to 1.3, pretty sure that's illegal
  fix one test and another one breaks, been at it all night
  omg why is it printing twice
  pls why won't this run 😭😭
  im gonna cry, it passes locally and fails when i submit
  ok i'm officially stuck
  help lol
  sos
  i need an adult, my code deleted its own input file
  [file] why does mine look like this lol
  [file] spot the difference?? it says these don't match
  [file] 😭 what
  [file] is this bad
  [file] wtf is this error
  [file] mine vs the key
  [file] uh oh
  [file] pretty sure it's not supposed to do that
  [file] it's been like this for ten minutes
  [file] problem 3
  [file] can someone check
  [file] the key says B??
  [file] this is all I see
  my answer keeps coming out negative
  the balance sheet is off by 200 every time
  my supply curve slopes the wrong way
  probabilities add up to more than one
  the character falls through the floor
  the timer never stops after a win
  my units don't cancel
  got a different answer from the back of the book
  the last row always gets skipped
  my punnett square gives 3:1 but the key says 9:7
  the motor spins the wrong way
  my proof falls apart at the inductive step
  every input comes out as prime
  the site marks 0.5 wrong and 1/2 wrong too

concepts: |
  what's the difference between a list and a tuple
  why is quicksort n log n on average
  can someone explain recursion
  i don't understand pointers at all
  when do we use a t test instead of a z test
  what does the p value actually tell you
  confused about confidence intervals
  how do you know if a reaction is sn1 or sn2
  why is benzene so stable
  still don't get resonance structures
  how do I assign R and S
  which proton is more acidic here
  what is an eigenvector intuitively
  how do you find the limit when it's 0/0
  chain rule vs product rule?
  why does the normal force do no work
  is momentum conserved in an inelastic collision
  what happens to demand when income rises
  difference between nominal and real gdp
  I keep mixing up mitosis and meiosis
  what does ATP synthase do
  what did Kant mean by a maxim
  is utilitarianism the same as consequentialism
  why did the Weimar Republic collapse
  when do you use the subjunctive
  what counts as a primary source
  how is classical conditioning different from operant
  not following the proof on slide 14
  where does the 2 come from in that formula
  what's a base case
  big O of nested loops?
  does pass by reference copy the object
  what is self for in a class
  why do we divide by n-1
  overfitting vs underfitting
  is correlation the same as the slope
  how does bootstrapping work
  I thought entropy always increases, so how can water freeze
  can anyone give an example of a monoid
  the lecture said the series diverges but the book says it converges
  struggling with free body diagrams
  what makes a good leaving group
  how do i tell which carbon gets attacked
  chair flips make no sense to me
  Could someone clarify what marginal cost means in this context?
  are all squares rectangles under this definition
  how do you normalize a database table
  what's the point of a virtual destructor
  trying to understand why the median is more robust
  having trouble with conditional probability
  is a thesis statement supposed to be one sentence
  what is the author arguing in the second half of the chapter
  how do you count degrees of freedom
  does the order of the joins matter
  what's a secondary dominant
  debit or credit for prepaid rent
  why is the voltage the same across parallel resistors
  so a stack is last in first out, right?
  just to confirm, independent implies uncorrelated but not the other way around
  wondering why we need the constant of integration
  I'm unsure when to use a while loop over a for loop
  dumb question but what is a mole
  eli5 hash tables
  not sure I understand what a residual is
  any good resources for learning induction
  what does the star mean in the notation
  how do I know which test to use
  explain like I'm five: what is a derivative
  can't wrap my head around inheritance
  why isn't this molecule chiral
  how does the enzyme lower activation energy
  who had standing to sue in that case
  what's meant by social capital in the reading
  how come the mean moves but the median doesn't
  need a refresher on logs and exponents
  I read the section twice and I still can't see how they get from the second line to the third. It looks like they factor something out, but the signs don't match when I try it.
  In lecture we said that the tree stays balanced after every insertion, but when I insert the keys in order I get a chain. Am I missing a rotation somewhere?
  Hi all, I was going over my notes and I have that the null hypothesis is never accepted, only not rejected. I don't see what the difference is. Thanks in advance!
  my partner and i have been going back and forth on whether the function should modify the original or make a new one, the spec isn't clear to us and the tests pass either way
  so i understand that the electrons move toward the positive charge but in the example from class the arrow goes the other way and now im doubting everything
  hello i tried the approach from discussion and it works for the small example but on the large one it takes forever i think it has to do with how i store the results thank you
  请问作业什么时候截止
  这道题怎么做
  我的代码一直报错，不知道为什么
  期中考试可以带计算器吗
  有人能解释一下这个概念吗
  请问第三题的公式和课上讲的有什么区别
  为什么我的结果不对
  成绩什么时候出来
  ¿cuándo se entrega la tarea?
  no entiendo el ejercicio 3
  ¿qué temas entran en el parcial?
  mi código no compila
  alguien me puede explicar este problema
  c'est quand la date limite pour le devoir ?
  je ne comprends pas la question 2
  wann ist die Klausur?
  ich verstehe Aufgabe 4 nicht
  como faço a questão 5?
  課題の締め切りはいつですか
  과제 제출 기한이 언제인가요?
  когда сдавать домашнее задание?
  return vs print?
  what does mutable mean
  how do I loop over two lists at once
  how do you reverse a string
  when would I use a set
  scope is confusing me
  don't really get what a constructor does
  why start counting from zero
  what does the % operator do
  is a string a list
  how do i read a file line by line
  difference between == and is
  slicing with negative numbers loses me
  how do you get the keys of a dictionary
  what's an interface for
  how does binary search work on duplicates
  standard error vs standard deviation
  one tailed or two tailed
  how do you interpret the intercept
  what does 95% confident mean
  when is the normal approximation okay
  type 1 and type 2 errors keep getting mixed up in my head
  why split into train and test
  what's a confounder
  how do I drop rows with missing values
  loc or iloc
  which chart is best for two categories
  how many bins should a histogram have
  should I log transform skewed data
  bayes rule isn't clicking
  what's the expected value of a die roll squared
  how to choose k
  e1 or e2 with a bulky base
  why does the carbocation rearrange
  markovnikov rule again?
  enantiomers vs diastereomers
  what does meso mean
  how do you number the parent chain
  where does a carbonyl show up in IR
  why is that peak a triplet
  is water a nucleophile or a base here
  what does the catalyst do in this step
  axial or equatorial for the methyl
  newman projections are not making sense
  which reagent reduces an ester
  how do you find the limiting reagent
  what's the hybridization of the nitrogen
  how do buffers resist a change in pH
  what is a Nash equilibrium
  why is the demand curve downward sloping
  how are action potentials propagated
  is a virus alive by the textbook's definition
  what caused the shift described in the second reading
  what's the difference between validity and soundness
  how do I cite a translated work
  preterite or imperfect here
  what does span mean
  how do I know if a series converges
  u substitution or by parts for this one
  what's the intuition behind the determinant
  why is the shear force discontinuous there
  what is impedance
  how do caches decide what to evict
  what's a race condition
  I don't see why the greedy choice is safe
  totally lost after today's lecture on graphs, where should I start
  could use another example of a proof by contradiction
  still shaky on the last topic, is there a simpler explanation
  the notes skip a step in the derivation
  I can do the calculation but don't get what it means
  if the list has only one element should next point to null or to itself
  in the lecture slides it says the array decays to a pointer so how does the function know how long it is
  for the second function are we supposed to check that the arguments are valid or can we assume they are because the comments say requires but the tests seem to pass in bad values
  i was wondering if anyone could tell me why we need to make a copy here since it seems like we could just use the original and save the memory
  just wanted to make sure that we only need to turn in the two files and not the tests we wrote thanks
  when i run it on my own computer everything passes but on the school machines i get a bunch of warnings and then it crashes has anyone else had this problem
  if the first player passes and so does everyone else does the game start over or does the last one have to choose
  i know it was mentioned in class but i cant remember if we are responsible for the material from the last lecture
  so we submitted last night and got full points on the visible tests does that mean we are done or are there more that we cant see
  the solution says the answer is 4 but i traced through it twice and i get 5 both times i think it might be a mistake
  Sorry for the long message. I missed two weeks because of surgery and I'm behind on the labs and one quiz. I'd like to know what can still be made up and whom I should write to.
  ok but what IS a vector
  embarrassed to ask but what's a function
  lowkey still don't understand loops
  ngl i have no idea what a derivative is
  tbh the whole last lecture went over my head, what's the main idea
  % vs // ?
  mean vs median when
  cis vs trans??
  wait why is it negative
  my friend says never use while True, why not
  is there a trick for remembering which is which
  how are yall telling acids from bases so fast
  why do we even need classes
  whats the point of the log here
  so is variance just sd squared or
  can someone dumb down entropy for me
  ranking these by stability is beyond me
  never know when to reject
  arrows go from what to what
  i get the formula but not when to use it
  what's the deal with the n minus one
  does anyone have a good video on this topic, the lecture didn't click
  how does memory consolidation happen during sleep
  why do interest rates affect inflation
  请问这个可以用别的方法吗
  what happens to the brain when we dream
  what happens to cells during exercise
  why does caffeine affect memory
  how does diet affect blood sugar
  still lost on comparative advantage
  can't keep mitosis and meiosis straight
  eigenvectors make no sense to me, help
  nominal or real here
  sin or cos for the ramp
  validity vs soundness someone please
  so the limit doesn't exist right
  preterite or imperfect for this one
  who moves first in the game?
  who bears the tax when demand is inelastic?
  who wins if both players tie?

labs: |
  do we need goggles for lab tomorrow
  is the prelab due before section
  my yield is over 100%
  forgot my lab coat, can I borrow one
  how do I make up a missed lab
  what goes in the discussion section of the lab report
  no crystals formed after cooling
  my titration never changed color
  the oscilloscope shows a flat line
  which layer is the aqueous one
  our data is way off from the theoretical value
  do we need error bars
  lab checkoff didn't get recorded
  my tlc plate is one big smear
  where do we put the waste
  can i wear shorts to lab
  melting point came out 15 degrees low
  my gel has no bands
  lost my lab notebook
  there's an extra peak in my spectrum that I can't explain
  how do I calculate percent error
  is there lab this week
  my lab partner has all our data and isn't answering
  spilled half my sample, do I have to start over
  the sensor isn't showing up in the software
  what solvent should we use
  can't get the microscope to focus
  do we hand in the carbon copies
  is lab 5 individual or in pairs
  broke a beaker, do I get charged
  product is an oil instead of a solid
  the layers won't separate
  got an emulsion in the sep funnel
  nothing distilled over
  my spots ran to the top of the plate
  how long do we reflux
  what's a reasonable yield
  do we weigh it wet or dry
  forgot to record the starting mass
  solution turned brown and it's supposed to be clear
  how do you calculate Rf
  can I wear contacts in lab
  got some on my glove, should I be worried
  which drying agent
  do we write the procedure in our own words
  postlab questions due when
  my drawer is missing a funnel
  the balance keeps drifting
  can we use another group's data
  is the safety quiz required before the first lab
  I'll be 15 minutes late to lab, can I still do it
  the breadboard gets hot when I plug it in
  our plates got contaminated
  the pH meter reads 7 for everything
  didn't finish the lab in time
  our stuff turned black, is that bad lol
  barely got any product, like 4%
  forgot my goggles 😭 can i still go in
  ta said to redo the graph but not what was wrong
  sample evaporated overnight
  are leggings ok for lab
  lab writeup due before or after next lab
  we poured the wrong layer down the waste
  my hand is itchy after lab, who should I tell
  no spots under the uv lamp
  our gel has no bands
  the scope only shows a flat line
  our plates grew nothing
  missed lab because I was sick

remarks: |
  good luck on the quiz tomorrow y'all
  gl on the final everybody!!
  you all are going to crush this exam
  that exam was brutal
  well that midterm happened
  I'm never looking at another integral again
  this pset is going to be the end of me
  finally finished the project 🎉
  all tests passing, I could cry
  just turned in my essay, freedom
  submitted with 40 seconds left lmao
  recursion is kind of beautiful actually
  today's lecture was so good
  prof's jokes were on point today
  the demo in class was really cool
  I dreamt about linked lists last night
  me and the autograder are no longer on speaking terms
  the autograder is my sleep paralysis demon
  orgo is ruining my life lol
  i see hexagons when i close my eyes
  my lab coat smells like bananas now
  lab was actually fun today
  got out of lab an hour early, best day ever
  statistically speaking I should be asleep
  correlation between my coffee intake and my grade is 1
  p < 0.05 that I wake up for lecture
  who else is pulling an all nighter for this
  how's everyone feeling about the midterm?
  how did everyone do?
  who's ready for the final lol
  anyone else completely fried after that test
  is it just me or was that lecture really long
  why did I take five classes this semester
  why do I always start the night before
  who decided that 8am labs were a good idea
  can this semester be over already
  can we talk about how good that guest speaker was
  how is it already week 10
  is it too late to become a farmer
  what even is sleep
  why am I like this
  who needs a social life when you have problem sets
  did you guys see the professor's tie today
  am I the only one who actually enjoyed that homework
  guess who just passed every test case
  isn't it wild that we only have two weeks left
  remember when we thought hw 1 was hard
  three midterms in one week, pray for me
  rip to everyone who hasn't started
  we survived!
  one exam down, two to go
  grades are out, not looking
  I actually passed omg
  the curve saved my life
  got an A on the paper, so happy
  that quiz was easier than I expected
  honestly the homework wasn't bad this week
  this is my favorite class this term
  going to miss this class
  last lecture today, it's been real
  the TAs in this course are amazing
  shoutout to the TA who stayed late at office hours
  huge thanks to the staff for the review session
  office hours were packed today
  the textbook makes a great pillow
  my cheat sheet is a work of art
  my cat just walked across my keyboard and the code still compiles
  spent two hours on a missing semicolon, love that for me
  it was a typo. three hours. a typo
  git blame says it was me all along
  it works and I have no idea why lol
  99 little bugs in the code
  python is so much nicer than java
  I love it when the plot comes out right the first time
  pandas the animal > pandas the library
  segfaults build character
  debugging is my cardio
  my code is spaghetti but it's my spaghetti
  commit message of the day: please work
  I named all my variables after snacks
  studying in the library till they kick me out
  time to start the homework I guess
  starting the project now, wish me luck
  gonna grind practice exams all weekend
  taking a break from this lab report before I lose it
  halfway through the reading, it's pretty interesting
  off to lecture
  running late to section, save me a seat
  see everyone at the exam
  see you in lab
  the lecture hall is freezing
  someone's alarm went off during the midterm 💀
  whoever brought cookies to recitation, you're a hero
  a squirrel just walked into class
  the projector gave up today, relatable
  no class friday let's gooo
  extension!!! best news all week
  thank god the deadline moved
  so glad the lowest quiz gets dropped
  happy last day of classes
  hope everyone's studying is going well
  don't forget to eat and sleep before the final
  we got this team
  congrats on finishing the project everyone
  good job on the presentations today
  nice work everybody
  finals week diet is just vending machine
  my brain has left the chat
  question 5 was evil haha
  that last problem was actually kind of fun
  I'm so cooked for tomorrow
  mentally I'm already on break
  I have read the word "therefore" too many times today
  Kant could have used an editor
  supply of my motivation is perfectly inelastic
  the mitochondria is the powerhouse of the cell and that's all I've got
  entropy of my room is definitely increasing
  my crystals came out so pretty
  didn't break any glassware today, personal record
  I now see normal distributions everywhere
  hot take: proofs are fun
  not me doing the wrong chapter for an hour lol
  note to self: start earlier next time
  future me is going to hate present me
  10/10 would not take that exam again
  petition to bring the professor's dog to every lecture
  if anyone needs me I'll be crying in the library
  I swear this class has more homework than all my others combined
  the new classroom is way nicer
  error 404: motivation not found
  brain.exe has stopped working
  while (awake) { study(); }
  sudo make me a sandwich
  [file] lol
  [file] me rn
  [file] mood
  [file] this is so us
  [file] me after the midterm
  [file] 😂😂
  [file] my study buddy
  [file] look at this sunset
  [file] my cat helping with the homework
  [file] made a meme for this class
  [file] every single time lmao
  [file] all green finally 🎉
  [file] the view from the library today
  [file] too real
  [file] POV: you opened the problem set
  [file] dinner of champions
  [file] found this on reddit
  [file] dog pic for anyone who's stressed
  [file] current setup
  [file] us walking into the final
  [file] look how pretty my graph is
  [file] snow on the quad!
  [file] accurate
  [file] when the code runs on the first try
  [file] club flyer, come through
  [file] live footage of me in lab
  best of luck tomorrow everyone
  may the curve be with us
  sending good vibes to everyone taking the exam tonight
  go get em today folks
  hope the midterm treats you all kindly
  good luck with the project, you've got this
  everyone breathe, it's only a quiz
  DONE WITH FINALS
  midterm over, going to sleep for a week
  walked out of that exam a different person
  the exam and I have agreed to see other people
  I wrote my name correctly so that's one point
  that final was fair honestly
  pretty sure I invented new math on that test
  blanked on the first question and then it went fine
  the practice exam humbled me
  feeling weirdly calm about tomorrow
  studied the one chapter that wasn't on it, classic
  four hours of review and I remember nothing lol
  ran out of ink mid exam, character building
  who else is just guessing C tomorrow
  anyone else still shaking from that exam lol
  so how bad was it for everyone
  are we all just not sleeping this week?
  everyone alive after that?
  y'all ready for this?
  whose idea was a friday night exam
  why is it always the last question that gets me
  how does the prof write so fast
  how do the TAs have so much patience
  does the professor ever run out of sweaters
  where did the semester go
  when did it get dark outside
  why does studying make me so hungry
  what is this class doing to me
  can I major in napping
  is crying a valid proof technique
  do I get extra credit for showing up in the rain lol
  can the homework do itself please
  would it kill the weather to be nice during finals
  who knew chemistry had so much drawing
  isn't the new TA great
  wasn't that demo awesome
  homework done before midnight for once
  hw 4 submitted, brain off
  just hit submit, no looking back
  finished the pset in one sitting, who am I
  first try, all green
  100 on the autograder let's goooo
  my code finally runs!!
  it compiled. I'm framing this
  fixed one bug and got a cookie as a reward
  my first program printed hello world and I feel like a hacker
  wrote my first class today, feeling powerful
  rubber duck debugging actually works lol
  the bug was me. I was the bug
  turns out it helps to save the file
  survived my first merge conflict
  git and I are finally friends
  I have trust issues because of off by one errors
  indentation errors haunt my dreams
  to understand recursion you must first understand recursion
  there are 10 kinds of people in this class
  my laptop fan sounds like a jet when I train this thing lol
  my variable names get worse as the night goes on
  dark mode makes me a better programmer
  tabs forever
  I tried to ctrl z in my paper notebook
  this project was actually really fun
  proud of how our project turned out
  my group is the best, love you guys
  everyone's demos were so impressive
  that assignment took my whole weekend, worth it
  longest homework of my life
  this problem set is a personal attack
  the homework said "simple" and I took that personally
  me: I'll start early. also me: 11pm
  procrastinating on the essay by cleaning my entire apartment
  I've been on page one of this report for a year
  three pages down, seven to go
  lab report number five, my old enemy
  ten pages of lab report for two grams of powder
  I smell like acetone and regret
  goggle marks on my face all afternoon again
  washing glassware is my true calling
  85% yield, I'm basically a wizard
  our reaction turned the prettiest blue
  my lab partner is a saint
  four hours in lab and my feet are done
  drawing perfect hexagons is my only skill now
  chair conformations look nothing like chairs lol
  carbon really is the main character
  I read shampoo labels now, thanks chemistry
  my model kit is now a cat toy
  backside attack is still the funniest term
  I'm an outlier and proud
  my sleep has a very high variance
  correlation is not causation, as I told my mom today
  all models are wrong, especially mine haha
  I fail to reject the hypothesis that I need a nap
  data cleaning is 90% of my personality now
  made a bar chart of my snacks, no regrets
  pie charts are a crime
  ggplot colors are so nice
  bayes would be proud of me
  physics makes me appreciate not moving
  calculus is growing on me
  never thought I'd say this but I like statistics
  this unit is way more interesting than the last one
  the reading this week was actually gripping
  mind blown by today's lecture
  that proof was so elegant
  lecture flew by today
  I understood a whole lecture, mark the date
  fell asleep in the front row, so embarrassing
  watching lectures at 2x is a lifestyle
  prof sounds like a chipmunk at double speed
  the professor's handwriting is modern art
  our prof quoting star wars again
  prof brought candy today
  love that the TA uses memes in the slides
  office hours are so underrated
  went to office hours and it helped a ton
  made a friend in the office hours line
  discussion was chill today
  half the class was missing today lol
  the chairs in that room are medieval
  8am lecture in the rain, living the dream
  the walk to this class is my only exercise
  my gpa just felt a chill
  grades are up and I am at peace
  got my midterm back, could be worse
  better score than I expected!
  B+ and I'll take it
  refreshing the gradebook like it's a sport
  not checking my grade until after the weekend
  thank you whoever curved that
  bless the drop policy
  one more assignment and we're free
  two weeks till break, hang in there
  can't believe the class is almost over
  thanks for a great semester everyone
  this server carried me through the course
  you all are the best classmates
  learned so much in this class
  would take this prof again in a heartbeat
  back to the grind
  library till midnight again
  coffee number four, chapter number two
  ok break's over, back to studying
  calling it a night, the rest is tomorrow's problem
  I deserve ice cream after that
  living in the lab at this point
  this class owns me
  I'm so behind lol, oh well
  send snacks
  my head hurts from all this learning
  dead. deceased. that quiz.
  crying in chemistry
  I miss having weekends
  [file] haha
  [file] 💀
  [file] same energy
  [file] literally me
  [file] me vs the problem set
  [file] my brain during the exam
  [file] the TA reading my code
  [file] this class in one picture
  [file] saw this and thought of you all
  [file] relevant xkcd
  [file] study snacks acquired
  [file] my desk right now lol
  [file] she wants to learn too
  [file] meet my new puppy
  [file] campus is gorgeous today
  [file] look at these crystals!
  [file] 100/100 baby
  [file] done!!!
  [file] my notes are so aesthetic
  [file] someone drew this on the whiteboard
  [file] I made cookies
  [file] how it started vs how it's going
  [file] who did this 😂
  [file] guess where I am
  [file] finals week be like
  [file] good morning from the library
  [file] behold
  [file] this gif is my whole week
  yall are so smart it's scary
  do yall ever sleep
  anyone else just vibing instead of studying
  ngl that lecture slapped
  lowkey enjoying this unit
  hw4 done 😎
  q3 had no business being that hard lol
  finally got 5b, only took my whole youth
  pset 6 can catch these hands
  mt2 was a jump scare
  OH was so wholesome today
  prof is in such a good mood today lol
  my game finally has a title screen
  my character can walk now, so proud
  our app has exactly one user and it's my mom
  my mom asked what I'm learning and I just sighed
  explained the whole chapter to my dog and he seemed convinced
  my flight home is right after the final and I've never been more ready
  my roommate is in the other section and we complain in stereo
  was dreading this class all summer and now it's the one I look forward to, funny how that works
  spent the whole evening convinced my answer was wrong and it turns out I'd just copied the question down badly. anyway, bedtime
  just want to say this has been the friendliest class server I've been in, thanks for making a hard term easier
  walked into the wrong lecture hall and sat through ten minutes of art history before I noticed
  why is gradescope's green so satisfying
  what if we all just didn't take the final lol
  who gave this textbook permission to weigh this much
  how are we halfway done already
  can the TAs adopt me
  imagine understanding the homework on the first read
  nobody: / me at 3am: one more problem
  the way I gasped when the test passed
  idk who needs to hear this but drink water
  tbh I'm just here for the memes
  rn my only plan is to nap
  pls the prof just rickrolled us 😭
  when in doubt, just guess B
  rule one of this class: it's always the chain rule
  the answer is always entropy
  last problem set of my life, submitted
  the exam in one word: no
  [file] mine vs the picture in the book 😂
  [file] expectation vs reality
  [file] us
  [file] recursion be like
  my wrist is sore from that essay exam
  my back hurts from the lecture hall seats
  my eyes hurt from staring at the homework
  the line for office hours went around the corner
  office hours were a zoo today
  office hours turned into a therapy session
  deadlines and I have a complicated relationship
  this deadline is breathing down my neck
  another quiz, another coffee
  new week, new deadline
  one more deadline and I turn into dust
  weekend homework should be against the law
  exams before 10am should be banned
  homework over break is a crime
  there should be a nap break in every lecture
  is it sad that the lecture was the highlight of my day
  is it bad that I'm already counting down to summer lol
  is it weird that I kind of miss the homework
  forgot we even had lecture today lol
  the exam can't scare me anymore
  the homework doesn't exist if I close the tab
  if I ignore the deadline maybe it'll go away
  the quiz won this round
  the final is my villain origin story
  that quiz was not my best work
  the midterm is behind me and so is my dignity
  my phone died in the middle of lecture and I had to pay attention
  my pen exploded during the quiz
  my stomach growled through the whole exam
  someone was eating chips all through lecture
  a bird flew into the exam room
  ran into the TA at the grocery store
  saw the professor at the gym, surreal
  the shortest route to my bed is calling
  I need a function that does my laundry
  wish I could debug my sleep schedule
  photosynthesis but for motivation
  my love life has no base case
  Newton really had too much free time
  that guy Euler was everywhere
  I think the quiz went okay
  I think I did fine on the final
  the homework took forever but it's done
  the lecture ended early, what a gift
  the exam is over and I'm a free person
  the project is finally out of my life
  this homework and I are done professionally
  we are so ready for this midterm
  we're all in this lab together
  nobody speak to me before the final
  keep calm and pass the quiz
  running on zero sleep for this exam
  the final boss of the semester awaits
  what a quiz that was
  what a week, two exams and a paper
  the game last night was better than any lecture
  another day, another problem set
  another lab, another late dinner
  my grade can't hurt me if I never check it
  it can't be due if I don't look at the calendar
  my headphones died halfway through my study session
  my pencil broke halfway through lecture
  who thought a friday night exam was a good idea
  whose idea was a quiz the day after break
  who let this pset be so long lol
  why do I always start the essay the night before
  is there any better feeling than hitting submit
  is there anything worse than a monday lab
  why is this class my whole personality now
  how is it already week ten
  what even was that midterm lmao
  why did I think five classes was fine
  my graph accidentally looks like a cat
  my free body diagram looks like a spider lol
  my gel came out looking like modern art
  my essay is somehow longer than the book
  chance of me passing this final: zero
  my motivation has diminishing returns
  limit of my sleep as finals approach is 0
  me vs the problem set, the problem set is winning
  I dreamt about the homework last night
  that exam took years off my life
  one more lab report and I'm moving to the woods
  the curve is my only hope
  my code works and I'm scared to touch it
  can't believe the midterm is already next week

thanks: |
  thanks!
  ty
  thx
  tysm 🙏
  thank you!!
  got it, thanks
  that worked, thank you
  oh I see now
  ohhh that makes sense
  nvm got it
  nevermind, it was a typo
  fixed it!
  solved, I forgot to save the file
  update: it works now
  ignore my last message, found it in the syllabus
  figured out the bug, it was an off by one
  all good now
  the site is back up
  autograder is working again, thanks
  thanks for the help with problem 3 earlier
  thanks for posting the slides
  appreciate the quick regrade
  that explanation really helped
  recursion finally clicked for me
  ok I finally understand the chain rule
  perfect, will do
  sounds good
  okay
  k
  yep
  yeah same
  nope
  lol
  lmaooo
  haha
  bruh
  oof
  rip
  F
  same
  mood
  real
  fr fr
  +1
  this
  nice
  cool cool
  wow
  yay
  let's go
  welp
  big if true
  agreed
  no worries
  np
  you too!
  hi
  hey all
  hello everyone!
  morning
  good night
  gm
  bye
  brb
  😂
  👍
  🎉🎉🎉
  😭😭😭
  ❤️
  wait what lol
  no way
  really? that's awesome
  right??
  ikr
  sorry wrong channel
  oops
  test
  oh wait I see it now, ignore me
  disregard, it was my wifi
  never mind, found the room
  sorted, thanks all
  works now
  we're good, it submitted
  false alarm, the link works
  answered my own question
  found the bug, I'm an idiot
  got it working finally, thanks Priya
  thanks to whoever shared those notes
  thank you for the extension!!
  thanks for the clarification about the exam
  thanks for fixing the grader so fast
  ty for the study guide
  that video helped so much
  makes way more sense after office hours
  you're a legend
  good to know, thanks
  ah gotcha
  oh nice
  same here haha
  me too lol
  so true
  exactly
  facts
  valid
  yikes
  phew
  omg yes
  ugh
  hahaha stop
  I'm dead
  love this
  congrats!!
  gg
  o7
  welcome!
  see ya
  on my way
  ignore my question, I misread it
  figured it out, disregard
  nvm, fixed it, I was in the wrong folder
  cheers for the tip
  cheers for the notes, mate
  thanks for the tip about the loop

sharing: |
  fyi the slides are up
  heads up, the homework is posted
  reminder that the quiz is tomorrow
  psa: save your work often
  grades are posted btw
  office hours moved to room 210 today, just so everyone knows
  the exam is in the main auditorium, it's on the course page
  pro tip: read the whole spec before you start
  this video explains eigenvectors really well https://example.com/v
  here are my notes from today if anyone wants them
  made some flashcards for the midterm, feel free to use them
  found a great cheat sheet for git https://example.com/git
  cool article on what we covered today https://example.com/a
  https://example.com/funny
  if anyone needs help with hw 3 I'm free tonight
  happy to explain the lab to anyone who's stuck
  for anyone who had the install problem, restarting fixed it for me
  the library has extra copies of the textbook
  don't forget the course evaluations
  remember to bring your goggles tomorrow
  you just need to add a base case
  try restarting the kernel
  I think it's due friday
  it's in the syllabus
  yeah the prof said it's open book
  I got the same answer as you
  we're in the study room on the third floor, come by
  study group at 6 in the library, all welcome
  anyone want to study for the midterm together?
  who's down for boba after the exam?
  anyone going to the review session want to get dinner first?
  pizza after lab anyone?
  who wants to celebrate after the final
  anybody up for a coffee run
  is anyone going to the hackathon this weekend?
  what's everyone doing for break?
  what are you all listening to
  any good show recs?
  anyone watching the game tonight?
  where's the best ramen near campus
  does anyone have a phone charger I can borrow
  anyone selling a concert ticket
  who's taking the next course in the spring?
  what's your major?
  how's everyone doing today?
  how was your weekend
  anyone else hear that thunder
  did anyone else see the northern lights last night
  coffee or tea?
  cats or dogs
  found a pair of airpods in the lecture hall, dm me
  someone left a calculator in row 3, I gave it to the front desk
  selling my textbook from last term
  subletting my room this summer
  free pizza in the atrium right now
  our a cappella show is on saturday, come!
  robotics club is recruiting
  hi everyone, I'm Maya, a sophomore in biology
  hey I'm new here, excited for the semester
  just got an internship offer!!
  happy halloween 🎃
  happy birthday Jordan!
  have a good weekend everyone
  enjoy the break all
  stay warm out there
  it's snowing!!
  the coffee machine is broken again, tragic
  my bike got a flat on the way here
  the gym is so crowded
  dining hall has waffles today
  I need a nap
  i need coffee
  so hungry
  I can't stop watching this show
  can't believe it's monday again
  help I can't stop eating these cookies
  my roommate is learning the trumpet, send help
  my wifi is as tired as I am
  go team!
  what a game last night
  the practice exam is up, just saw it
  looks like grades just came out
  the deadline got pushed to monday, in case you missed the email
  just a heads up that lab is in a different room today
  no lecture tomorrow btw
  prof said the last section won't be on the test
  bring a pencil, they don't have spares
  the recording is up now
  grader's back up everyone
  tip: the textbook has worked examples at the end of each chapter
  start the project early, trust me
  hw 5 is shorter than it looks
  the second video in the playlist is really good
  highly recommend the review session
  this site lets you step through your code, super handy https://example.com/s
  I put my summary sheet in the shared drive
  sharing my quizlet for the vocab https://example.com/q
  fun fact: the t test was invented at a brewery
  til the first computer bug was a real moth
  there's a talk on machine learning at 4 if anyone's interested
  dm me if you want to join our study group
  we have a table on the second floor, room for two more
  I'll be at the cafe doing the pset if anyone wants company
  anyone wanna do a study session sunday?
  anyone want to walk to the exam together
  who's in the library rn?
  who wants to get food before lecture
  tacos after the quiz, who's in?
  movie night once the project is in?
  anyone playing intramural soccer this term
  any plans for the long weekend?
  what's a good study playlist
  where do you all like to study
  is the cafe in the science building any good
  anyone know if the gym is open today
  is the shuttle running?
  did anybody lose a green scarf in lecture
  has anyone seen my umbrella, left it after class
  giving away my old lab coat, size M
  anyone else from Texas here?
  what's everyone being for halloween
  go vote today!
  blood drive in the union until 5
  power's out in my dorm lol
  my laptop has more stickers than storage
  locked myself out of my room again
  laundry machine ate my socks
  psa question 2 wants the answer in meters, learn from my mistake
  psa the last problem has a part on the back of the page
  tip: draw it out first, makes it so much easier
  tip: the debugger is way better than print statements
  btw the formula sheet is already posted
  fwiw I did the reading after lecture and it was easier that way
  for anyone stuck on 4, reread the example in section 2
  in case anyone else hits that error, just update the package
  heads up the exam room is cold, bring a sweater
  reminder hw is due at 5 not midnight this week!
  don't be like me, back up your files
  this app is great for practicing, would recommend
  khan academy has a good series on this
  lab ran short today so you might get out early
  OH is empty rn if anyone wants to come
  just so you know the quiz is only five questions
  I can help with setup if anyone needs it
  Homework 3 solutions are now posted.
  Graded exams can be picked up from my office.
  Office hours are cancelled today.
  Reminder: lab reports are due Friday at noon.
  The review session will be in room 120 at 6pm.
  Slides from today have been uploaded.
  Quiz 2 grades have been released.
  hii I'm Ana, second year econ, just joined
  anyone fancy a curry after the lecture?
  anyone up for burgers when the midterm's over?
  who's bringing snacks to the study session?
  who's hosting the party after the final?
  who's coming to karaoke after the deadline
  drinks once the exam is done?
  anyone wanna get dumplings after office hours
  shall we all go bowling after the quiz
  psa question 4 wants radians, learn from my mistakes
  psa the essay needs a title page, don't be like me
  heads up the quiz only gives you one attempt
  tip: desmos is great for checking your graphs
  tip: read the rubric first, saves so much time
  pro tip do the practice exam timed
  fyi the answer box wants three sig figs
  btw anki is amazing for the vocab
  Midterm solutions are now posted on the course site.
  Graded exams can be picked up at the front office.
  Homework 6 has been released and is due next Friday.
  Quiz 2 scores are now visible.
  Reminder that the review session is tonight in the main hall.
  Lab reports will be returned in section this week.
  for anyone stuck on 3, drawing it out really helps
  the 3blue1brown video on this is so good

small talk: |
  hey everyone hope your week is going well
  good morning all, anybody else up this early
  good night folks, talk to you tomorrow
  hello there how is everybody doing today
  hi hi how have you been lately
  yo what's up with you guys
  thanks so much, that was really kind of you
  thank you, I appreciate the help a lot
  ok cool that makes sense now, thanks
  oh nice, glad you got it sorted out
  never mind, I figured it out
  ah I see, my bad, sorry about that
  haha that is the funniest thing I've seen all day
  lol same here to be honest
  lmao no way that actually happened
  omg I can't believe you said that
  yes that's right, you got it
  no that isn't true at all
  yeah I think so too, probably
  nope, not that I know of
  maybe, I'm really not sure either way
  sure, sounds good to me
  can you say that again please
  sorry I didn't catch what you meant
  it was nice talking with you, goodbye
  see you all later, I have to run
  bye for now and take care
  welcome to the server, make yourself at home
  nice to meet you, I'm new around here
  congrats, you totally deserve it
  happy birthday, have a wonderful day
  happy new year to you and your family
  you're welcome, any time my friend
  wow that's amazing, well done
  please stop, forget I asked, cancel that
  hold on a second, be right back
  is anyone here right now or is it just me
  this is so true it hurts
  I have the exact same feeling honestly
  bump, does anybody know anything about this
  what do people call you around here
  tell me a little about yourself
  are you a bot or an actual human being
  who built you and which company do you work for
  how old would you be if you had a birthday
  where did you grow up and where do you live now
  what do you like doing for fun in your spare time
  do you own any pets, like a cat or a dog
  what kinds of things are you able to help me with
  I could use a joke, know any funny ones
  share an interesting fact about octopuses
  what is the point of life, in your opinion
  why are we all here on this earth anyway
  who is your boss, and do they pay you
  what's your favorite color and why
  do you ever get tired or bored
  how are you feeling this evening
  may I ask what your name is
  you can call me Sam from now on
  do you have any hobbies I should know about
  were you born somewhere or just programmed
  what should I ask you about next
  could you talk a bit slower and louder
  do you speak any other languages, French maybe
  I want to know whether you are real
  make me laugh, I've had a long day
  got any trivia about space or animals
  is it true that you never sleep
  flip a coin for me, heads or tails
  what would you do with a million dollars
  is this a human typing or some kind of program
  I can never tell if it's a person or a computer answering
  so you're a robot, or is there a human behind this
  should I treat you like a machine or like a person
  does an AI like you count as being alive
  what does it all mean, does existence have a purpose
  I'd like to know which people programmed you
  list the things that you are good at
  that statement is false, and the other one is true
  I have no idea, it could be either one of them
  that's correct, I would say the same
  no way, that would be wrong
  what was your first name again, I forgot it
  how many years have you been around
  what sort of animals would you keep if you could
  which games do you play when you are off work
  anyone want to grab lunch after lecture
  who's going to the football game on saturday
  the dining hall pizza was terrible today
  is the library open late tonight
  I am running on three hours of sleep and two coffees
  good luck everyone, we've got this
  good luck on the exam tomorrow everybody
  that midterm destroyed me, I need a nap
  finally done with the project, time to celebrate
  so glad this semester is nearly over
  can't wait for spring break to start
  does anyone want to study together this weekend
  looking for a roommate for next fall, message me
  I left my water bottle in the lecture hall, has anyone seen it
  someone forgot a blue jacket and a charger in the lab
  selling my old bike and a mini fridge, cheap
  free donuts in the lobby, come get them
  the bus is late again so I'll miss the first ten minutes
  it is freezing outside, I'm not leaving my bed
  why is this room always so hot
  the professor's dog is adorable
  our TA is the best, shout out to them
  what classes are you all taking next term
  has anybody heard back about summer internships
  the career fair line goes around the building
  come to our club meeting thursday, there will be snacks
  who else is procrastinating right now
  I should be working but I'm watching videos instead
  my brain is completely fried
  anyone down for board games or karaoke friday night
  did the fire alarm just go off in the dorm
  where is a quiet place to sit on campus
  my parents are visiting so I'm away until monday
  I think I caught a cold, staying home today
  how was everyone's weekend, do anything fun
  this meme is literally me in office hours
  we should make a group chat for the gym
  parking here is impossible after nine
  is the campus wifi down for anybody else
  I'm heading to the cafe, want me to bring anything
  rip my sleep schedule and my gpa
  have a great holiday and travel safe
  what music do you listen to while studying
  anybody driving to the airport on wednesday
  add me on instagram if you want to hang out
  I'm sitting in the back row if you want to join
  which dorm are you living in this year
  just submitted, going to bed now
  one more week, hang in there friends
  pickup basketball at six, we need two more players
  大家好，今天过得怎么样
  早上好，有人一起去食堂吃饭吗
  谢谢你的帮助，太感谢了
  哈哈哈这个太好笑了吧
  今天天气真不错，想出去玩
  周末有人一起去看电影吗
  晚安各位，明天见
  好的我知道了，没问题
  你叫什么名字，你是机器人吗
  祝大家新年快乐，假期愉快
  我好困啊，昨晚没睡好
  有没有人想打篮球或者打游戏
  学校附近哪家奶茶比较好喝
  我的手机没电了，谁有充电器
  快递到了吗，我去拿一下
  终于放假了，准备回家
  hola a todos, qué tal el fin de semana
  muchas gracias, nos vemos mañana
  alguien quiere ir a comer algo
  salut tout le monde, vous allez bien
  merci beaucoup et bonne soirée à tous
  hallo zusammen, wer kommt heute mit in die mensa
  bom dia pessoal, tudo bem com vocês
  みなさんおはようございます、今日もよろしく
  안녕하세요 오늘 점심 같이 먹을 사람 있나요
  всем привет, как у вас дела

everyday: |
  what will the weather be like this afternoon
  is it going to rain or snow on the weekend
  what time is it in Tokyo right now
  how long does it take to drive to Chicago
  find me a cheap flight and a hotel for next month
  do I need a visa to travel to Brazil
  where can I get good tacos near downtown
  how many minutes should I boil an egg
  give me an easy recipe for chicken soup
  what can I use instead of butter when baking
  how many calories are in a bagel
  book a table for four at seven o'clock
  remind me to call my mom this evening
  set an alarm for half past six
  put milk and bread on the shopping list
  play some jazz and turn up the volume
  what movies are showing at the theater tonight
  did you see the last episode of that show
  who won the hockey game last night
  what was the final score of the match
  when does the new season come out on netflix
  recommend a good book to read on vacation
  who sang that song from the commercial
  which actor played the villain in that film
  what are today's top news headlines
  who is running for president in the election
  how much is a share of that stock worth today
  should I invest my savings or pay off my loan
  how do I open a bank account with no fees
  my credit card was declined at the store
  when are taxes due and how do I file them
  what is the exchange rate between euros and dollars
  how much does car insurance usually cost
  my car makes a strange noise when I brake
  how often should I change the oil and tires
  where is the nearest gas station or pharmacy
  how do I fix a leaking kitchen faucet
  what's the best way to get a stain out of a shirt
  how much water do tomato plants need
  why does my cat keep scratching the couch
  what is a good breed of dog for an apartment
  I have a headache and a sore throat, what should I take
  how can I lose weight and build muscle
  make an appointment with my dentist
  what should I get my sister for her wedding
  what size shoes should I order online
  has my package been delivered yet
  how do I return something that I bought
  how tall is the highest mountain in Africa
  how many people live in Canada
  what year did the war end
  how far away is the moon from us
  what is the largest animal in the ocean
  who invented the telephone and when
  how do you say good evening in German
  turn off the lights and lock the front door
  how do I ask my manager for a raise
  are there any jobs hiring in my area
  what are house prices like in this neighborhood
  can you tell me my horoscope for today
  how do I renew my driver's license or passport
  what are the rules of tennis and golf
  show me pictures of the beach at sunset
  is there a sale on televisions this week
  I need someone to paint my house and mow the lawn
  send a text to my brother saying I'm late
  what's the traffic like on the highway
  please look up the store's opening hours
  how do I teach my kids to swim
  which team has the most championships of all time
  how much money is in my checking account
  move fifty dollars into savings
  what's the interest rate on my card
  I need to report a stolen wallet
  when is my electric bill due
  how do I improve my credit score
  please freeze my debit card
  order more checks for me
  when do I get my next paycheck
  how many vacation days do I have left
  schedule a meeting with my boss for tuesday
  what does my health plan cover
  how do I set up direct deposit
  how do I roll over my retirement fund
  is my flight on time
  what's the carry on limit for this airline
  my luggage never arrived
  which plug adapter do I need for Italy
  rent me a car in Denver
  do I need any shots before going to Kenya
  what is there to do in Lisbon
  what time zone is Phoenix in
  get me a ride to the station
  directions to the nearest post office
  how much air should be in my tires
  how do I jump start a dead battery
  the check engine light came on
  what mileage does this car get
  what kind of fuel does it take
  how long do leftovers keep in the fridge
  what temperature do I bake salmon at
  what should I make for dinner
  is oatmeal healthy
  how many cups are in a quart
  does that restaurant take reservations
  cancel my dinner booking
  how long is the wait at the steakhouse
  what's on my calendar for saturday
  add laundry to my chores
  read me my reminders
  start a ten minute timer
  skip this track
  what song is playing
  where did I leave my phone
  call my grandmother
  turn the thermostat down
  track my order
  how many reward points do I have
  roll a pair of dice
  what's today's date
  how do you spell restaurant
  how much should I tip on forty dollars
  change your voice to something else
  connect to my speaker
  share my location with my dad
  what's the routing number for my bank
  how do I dispute a charge on my statement
  can I raise my spending limit
  how do I change my pin
  why was my payment refused
  what's the minimum I have to pay this month
  how long until my new card arrives
  how much did I spend on groceries last month
  where do I get my tax forms
  what is my salary before tax
  how do I request time off from work
  was my leave approved
  when is the next public holiday
  how do I switch insurance plans
  is it safe to travel to Peru right now
  how many bags can I check
  what's the weather in Oslo tomorrow
  how long is the drive to the airport
  how far is the nearest mall
  where am I right now
  when should I rotate my tires
  when was my last oil change
  what oil does my truck need
  how much gas is left in the tank
  how long should I roast a chicken
  what goes into a lasagna
  can I swap yogurt for sour cream
  how much protein is in an egg
  is this milk still good
  how are the reviews for that diner
  what do I have on my to do list
  did I put eggs on the list
  take the dentist off my calendar
  what meetings do I have today
  wake me at seven
  what was I supposed to remember
  how do I convert miles to kilometers
  what's fifteen percent of eighty
  what does serendipity mean
  what's the word for cat in Italian
  reset my settings
  how do I redeem my miles

technical: |
  my wifi keeps dropping since the last kernel update
  how do I install the nvidia driver without breaking my desktop
  apt says there are unmet dependencies and held broken packages
  try sudo apt-get update and then upgrade again
  grub doesn't show windows after I set up dual boot
  can I resize a partition without losing my data
  the live usb boots to a black screen with a blinking cursor
  how do I mount an external ntfs drive automatically in fstab
  no sound from my headphones, alsa and pulseaudio both look fine
  which distro would you recommend for an old laptop
  is there a way to make gnome look more like kde
  I upgraded to the new ubuntu release and now I can't log in
  what's the command to see which process is using a port
  you need to edit the config in /etc and restart the service
  paste the output of dmesg and lspci somewhere so we can look
  check the logs in /var/log and see if anything stands out
  how do I add a user to the sudoers group
  I forgot my root password, can I reset it from recovery mode
  is that package in the official repos or do I need a ppa
  just remove it with purge and reinstall it
  my second monitor is not detected and the resolution is wrong
  xorg crashes whenever I resume from suspend
  does anyone know a good program for burning an iso
  what is the difference between the 32 bit and 64 bit version
  it worked fine before I rebooted the machine
  have you tried turning it off and on again
  that depends on what hardware you have
  you could write a cron job or a little bash script for that
  chmod the folder or chown it to your own user
  how can I share files with a windows box over samba
  my printer shows up on the network but won't print
  firefox freezes when I play videos in full screen
  which browser extension blocks ads the best
  can wine run that game or do I need a virtual machine
  virtualbox guest additions won't install for me
  is swap still needed if I have plenty of ram
  the installer hangs at detecting disks
  read the man page or the wiki, it's all explained there
  don't ask to ask, just say what the problem is
  this is the wrong channel for that, try the support forum
  how do I get rid of the panel at the top of the screen
  where does the system keep its startup applications
  is there a gui tool for managing the firewall
  my touchpad and bluetooth mouse stopped working
  I can ping the router but dns doesn't resolve anything
  how do I give my server a static ip address
  you have to forward the port on your router first
  the vpn connects but then I have no internet
  ssh says connection refused on my raspberry pi
  nginx returns 502 bad gateway behind the proxy
  my ssl certificate expired and renewal keeps failing
  apache won't start after I enabled the php module
  how do I point my domain name at a new host
  postfix is sending all my mail to spam
  the docker container exits right after it starts
  how do I mount a volume in docker compose
  our kubernetes pods are stuck in a crash loop
  terraform wants to destroy the whole cluster again
  my aws bill doubled because of one forgotten bucket
  the deploy pipeline is red, who pushed to production
  is github down or is it just me
  the staging server ran out of disk space overnight
  should we use postgres or mongodb for the startup
  mysql denies access for root at localhost
  redis keeps evicting keys under heavy load
  this sql query takes forever even with an index
  what is the best way to back up a database every night
  npm install fails with a peer dependency conflict
  react rerenders my component every time the state changes
  how do I center a div with css flexbox
  webpack takes ages to bundle our frontend
  getting a cors error when I call the api from the browser
  is typescript worth it for a small website
  my wordpress theme broke after updating a plugin
  the jquery click handler fires twice on mobile
  how do I handle oauth login and refresh tokens in node
  django migrations are out of sync with my models
  rails or laravel for a side business, any opinions
  pip can't find a wheel and conda is stuck solving the environment
  how do I merge two pandas dataframes by date
  cuda runs out of memory when I fine tune the model
  has anyone tried the new chatbot that everyone is talking about
  the rust borrow checker is fighting me again
  gradle sync fails every time I open android studio
  apple rejected my ios app from the store
  spring boot can't find the bean that I declared
  unity or godot for making a little platformer
  how do I write a macro in excel to color cells
  outlook won't sync my calendar with my phone
  word keeps messing up the formatting of my resume
  how do I export a photoshop layer with transparency
  ffmpeg converts the video but the audio is out of sync
  what codec do I need to play mp3 and dvd files
  vim or emacs, and tabs or spaces, go
  what terminal theme and font are you using
  I just switched to a tiling window manager and love it
  my new mechanical keyboard arrived, the switches feel great
  is that graphics card worth it or should I wait for the next one
  building a gaming pc, is a 650 watt power supply enough
  my cpu runs hot and the fans are really loud
  should I buy a macbook or a thinkpad
  the battery on my phone drains in about four hours
  how do I move my photos from android to an iphone
  windows update gave me a blue screen this morning
  my hard drive is clicking, can the data be recovered
  do I need to flash the bios before putting in the new ssd
  steam won't launch and my frame rate is awful
  anyone want to join my minecraft server
  my controller won't pair with the console
  discord isn't picking up my microphone
  zoom crashes whenever I share my screen
  which password manager do you all trust
  I think my account got hacked, how do I turn on two factor
  is this email a phishing scam or is it legit
  do I really need antivirus software these days
  bitcoin and ethereum both crashed again today
  I set up a home media server on a nas with raid
  my 3d printer keeps clogging halfway through
  the arduino sketch uploads but the led never blinks
  smart bulbs dropped off my home network again
  torrent downloads are really slow with my provider
  how do I encrypt my home directory after installing
  the usb stick is read only and I can't format it
  what does it say when you run it from a terminal as root
  I'm not sure, I haven't used that software in years
  it should be in the settings menu under preferences
  you can download the latest version from their website
  that's a known bug upstream, there's a patch on the tracker
  I compiled the kernel module from source but it won't load
  is there an open source alternative to that app
  I googled it and none of the guides work for my card
  do a fresh install, it's quicker than fixing it
  how do I uninstall something that I installed by hand
  my system is really slow ever since the upgrade
  can someone help me get my wireless adapter working
  how do I change the default keyboard layout and time zone
  what irc client or mail client do you use
  does remote desktop work over a slow connection
  the icons on my desktop have all disappeared
  which filesystem is better, ext4 or btrfs or zfs
  rsync skips hidden files when I copy to the backup disk
  systemd says the unit failed but the journal is empty
  I want to run a web server and an ftp server on the same box
  the package manager is locked by another process
  anybody know how to get a webcam working on linux
  debian stable is too old but arch breaks too often
  the load balancer times out on websocket connections
  how do I disable automatic updates and notifications
