# What a request to /ask is for. Each intent is a name and thirty or more examples, one on a line.
# A language model wrote them. To mend a misreading, add a few examples of its kind and rebuild.
#
# COURSE, PERSON and SUBJECT stand for a course, an instructor and a department. An intent says
# what is asked, not of whom: "hours" may be of one course, of several, of a person or of a subject.
# A word that occurs here, outside `search`, `gems`, `campus` and `off_topic`, is never taken for a
# name. Each intent is answered by the function of its name in handlers/answering/.

overview: |
  COURSE
  COURSE?
  COURSE info
  tell me about COURSE
  info on COURSE please
  how is COURSE
  hows COURSE
  what's COURSE like
  give me the rundown on COURSE
  COURSE summary
  look up COURSE
  show me COURSE
  anyone taken COURSE
  what do you know about COURSE
  whats the deal with COURSE
  COURSE stats
  COURSE with PERSON
  hows COURSE with PERSON
  PERSON
  prof PERSON
  who is PERSON
  tell me about professor PERSON
  whats PERSON like
  how is dr PERSON
  has anyone had PERSON
  how is the SUBJECT department
  SUBJECT department stats
  COURSE vs COURSE
  COURSE or COURSE
  COURSE versus COURSE versus COURSE
  compare COURSE and COURSE
  how does COURSE compare to COURSE
  should i do COURSE or COURSE
  whats the difference between COURSE and COURSE
  torn between COURSE and COURSE help me pick
  COURSE or COURSE for a first year
  is it better to take COURSE or COURSE
  cant decide between COURSE and COURSE
  COURSE instead of COURSE?
  PERSON vs PERSON
  compare PERSON with PERSON
  so what's the story with COURSE
  quick overview of COURSE pls
  details on COURSE
  COURSE in fall 2023
  give me the numbers on COURSE
  how was COURSE last year
  COURSE v COURSE
  COURSE or COURSE, which should i take
  which should i pick, COURSE or COURSE
  would you go with COURSE or COURSE
  COURSE or COURSE for premed
  COURSE vs COURSE for someone with no background
  side by side COURSE COURSE
  how different are COURSE and COURSE
  COURSE compared to COURSE
  compare it with COURSE
  anything on prof PERSON?
  what do you have on PERSON

description: |
  what is COURSE about
  whats COURSE about exactly
  what does COURSE cover
  what do you learn in COURSE
  COURSE description
  topics in COURSE
  what topics are covered in COURSE
  what is COURSE
  whats COURSE
  what class is COURSE
  what is COURSE called
  full name of COURSE
  title of COURSE
  what will i study in COURSE
  describe COURSE
  catalog description for COURSE
  COURSE content
  what material does COURSE go over
  what do they teach in COURSE
  wtf is COURSE
  what even is COURSE about lol
  what's it about
  what does it cover
  what do u actually do in COURSE
  what is taught in COURSE
  whats on the syllabus for COURSE
  what does COURSE focus on
  give me the blurb for COURSE
  which course is COURSE again
  does COURSE cover the basics
  what would i get to learn in that one
  whats COURSE actually abt
  what kind of stuff is in COURSE
  COURSE is about what
  what subject matter does COURSE deal with
  summarize what COURSE teaches
  what's covered in COURSE
  whats the name of COURSE
  explain what COURSE is
  what does COURSE stand for
  what do ppl learn from COURSE

hours: |
  how many hours is COURSE
  hours per week for COURSE
  COURSE workload
  COURSE hours
  COURSE hrs/wk
  what's the workload like in COURSE
  how much work is COURSE
  is COURSE a lot of work
  is COURSE time consuming
  is COURSE a time sink
  time commitment for COURSE
  how much time will COURSE eat up
  how long do people spend on COURSE each week
  how heavy is COURSE
  is COURSE light
  is the workload manageable in COURSE
  how many hrs outside of class for COURSE
  how much studying does COURSE take
  avg weekly hours COURSE
  will COURSE take over my life
  how much time should i budget for COURSE
  how many hours does it take
  and the workload?
  is it much work
  how much homework time a week in COURSE
  which takes more time COURSE or COURSE
  is COURSE more work than COURSE
  COURSE vs COURSE workload
  which has the lighter workload, COURSE or COURSE
  is COURSE heavier than COURSE
  fewer hours COURSE or COURSE
  which one is less work
  does PERSON give a lot of work
  how is the workload with PERSON
  how many hours is COURSE with PERSON
  average workload in the SUBJECT department
  how many hours do SUBJECT classes take on average
  how many hours a week do i need for COURSE
  roughly how long does COURSE take per week
  COURSE how many hrs
  how much of my week will COURSE take
  is COURSE low effort
  is COURSE a ton of work fr
  how much effort is COURSE
  COURSE time commitment?
  weekly study time for COURSE
  hw load in COURSE
  is COURSE heavy
  wats the workload in COURSE
  how demanding is COURSE time wise
  does COURSE take a lot of time
  can i do COURSE while working a job
  what eats more hours, COURSE or COURSE
  how much work was COURSE in spring 2023

difficulty: |
  is COURSE hard
  how hard is COURSE
  how difficult is COURSE
  COURSE difficulty
  is COURSE easy
  is COURSE really as bad as people say
  how bad is COURSE
  is COURSE brutal
  is COURSE tough
  is COURSE doable
  is COURSE a weed out class
  is COURSE one of the weeders
  am i cooked if i take COURSE
  is COURSE chill
  is COURSE a gem
  is COURSE a joke class
  how rough is COURSE
  will COURSE destroy me
  is COURSE that hard tho
  how intense is COURSE
  is COURSE stressful
  is COURSE manageable
  is it hard
  how tough is that one
  is it easy tho
  is COURSE harder than COURSE
  which is easier COURSE or COURSE
  whats tougher, COURSE or COURSE
  is COURSE as hard as COURSE
  COURSE or COURSE which one is more chill
  which one is harder
  is PERSON hard
  is PERSON an easy professor
  is COURSE hard with PERSON
  are SUBJECT classes hard in general
  is COURSE rly so hard
  ngl is COURSE super hard
  how hard is COURSE actually
  honestly how difficult is COURSE lol
  is COURSE a killer
  is COURSE insane
  is COURSE a nightmare
  is COURSE a breeze
  how painful is COURSE
  COURSE hard?
  COURSE easy or nah
  is COURSE challenging
  how scared should i be of COURSE
  is COURSE a free class
  whats the hardest out of COURSE, COURSE and COURSE
  is COURSE way easier than COURSE
  how brutal is it really
  how bad is it actually
  is it really that rough
  which is worse, COURSE or COURSE
  is COURSE worse than COURSE
  COURSE or COURSE whats more painful

rating: |
  COURSE rating
  what is COURSE rated
  is COURSE good
  is COURSE any good
  is COURSE worth taking
  is it worth taking COURSE
  should i take COURSE
  do people like COURSE
  do students recommend COURSE
  would you recommend COURSE
  what percent recommend COURSE
  COURSE reviews
  q score for COURSE
  how are the evals for COURSE
  whats the overall score of COURSE
  how well rated is COURSE
  is COURSE fun
  does COURSE suck
  do ppl hate COURSE
  thoughts on COURSE
  is COURSE overrated
  is it good
  what's its rating
  do people enjoy it
  is it worth it
  which is better rated COURSE or COURSE
  is COURSE better than COURSE
  do people like COURSE or COURSE more
  which one has the higher rating
  is PERSON good
  is PERSON a good prof
  is professor PERSON any good at teaching
  PERSON rating
  PERSON reviews
  how is PERSON rated
  do students like PERSON
  should i avoid PERSON
  thoughts on PERSON
  is PERSON bad
  is PERSON good for COURSE
  how good is PERSON at teaching COURSE
  should i take COURSE with PERSON
  is he good
  is she a good teacher
  are they any good
  is the prof for COURSE good
  how is the COURSE lecturer rated
  how do students rate COURSE
  COURSE score
  COURSE evals
  what did COURSE get on evaluations
  is COURSE well liked
  is COURSE a good class
  is COURSE legit
  is COURSE mid
  do ppl rec COURSE
  how many would recommend COURSE
  COURSE recommend rate
  COURSE worth it?
  is COURSE interesting
  is COURSE a waste of time
  how many stars does COURSE have
  what's PERSON's rating
  what % recommend PERSON
  how are PERSON's evals
  PERSON good or nah
  is PERSON a decent lecturer
  does PERSON teach well
  is PERSON worth taking
  do people recommend prof PERSON
  which do students prefer, COURSE or COURSE
  is PERSON as great as people say
  is PERSON really the goat
  does PERSON live up to the hype

grades: |
  COURSE grades
  COURSE gpa
  average grade in COURSE
  avg gpa for COURSE
  grade distribution of COURSE
  whats the median grade in COURSE
  what grade do most people get in COURSE
  how many people get As in COURSE
  what share of COURSE gets an A
  is COURSE an easy a
  is it hard to get an A in COURSE
  can i get an A in COURSE
  will COURSE tank my gpa
  is COURSE a gpa booster
  does COURSE kill your gpa
  how many fail COURSE
  COURSE fail rate
  pass rate for COURSE
  how many people drop or withdraw from COURSE
  what are grades like in COURSE
  class average for COURSE
  typical grade COURSE
  is COURSE graded harshly
  how do people do in COURSE grade wise
  what about the grades
  whats the average gpa in it
  and gpa?
  which has higher grades COURSE or COURSE
  COURSE vs COURSE gpa
  easier A, COURSE or COURSE
  which is better for my gpa
  does PERSON grade hard
  is PERSON an easy grader
  is PERSON a harsh grader
  what gpa does PERSON give
  PERSON grade distribution
  average grade in COURSE with PERSON
  how does PERSON grade in COURSE
  average gpa in the SUBJECT department
  mean gpa COURSE
  whats the avg in COURSE
  COURSE average
  COURSE grade breakdown
  what do people usually get in COURSE
  what % of COURSE get As
  how easy is an A in COURSE
  is COURSE going to hurt my gpa
  is COURSE grade deflated
  is COURSE good for my gpa
  do lots of people fail COURSE
  how is the grading in COURSE on average
  gpa in COURSE in fall 2021
  PERSON avg gpa
  what are PERSON's grades like
  does PERSON give lots of As
  is PERSON a tough grader in COURSE
  how r the grades

size: |
  how big is COURSE
  COURSE class size
  how many people take COURSE
  how many students are in COURSE
  COURSE enrollment
  enrolment numbers for COURSE
  is COURSE a big lecture
  is COURSE a small class
  is COURSE huge
  how large is COURSE usually
  how many kids in COURSE
  how many ppl took COURSE last year
  size of COURSE
  is COURSE popular
  do a lot of people take COURSE
  how many enrolled in COURSE last fall
  headcount for COURSE
  is COURSE crowded
  how small is COURSE
  number of students in COURSE
  typical enrollment in COURSE
  how many signed up for COURSE last time
  is COURSE a tiny seminar or a giant lecture
  how big is it
  how many people are in that class
  and the class size?
  is it a large class
  which is bigger COURSE or COURSE
  is COURSE smaller than COURSE
  do more people take COURSE or COURSE
  how many students does COURSE usually have
  how many ppl r in COURSE
  about how many students take COURSE each year
  how big is the COURSE lecture
  COURSE how many people
  was COURSE big in spring 2024
  is COURSE an intimate class

credits: |
  how many credits is COURSE
  how many units is COURSE worth
  COURSE units
  COURSE credits
  credit hours for COURSE
  is COURSE 4 units
  is COURSE a 2 unit class
  is COURSE worth 4 credits
  how much credit do i get for COURSE
  number of units for COURSE
  units for COURSE?
  is COURSE a full credit course
  is COURSE half credit
  what is the unit count of COURSE
  COURSE is how many credits
  how many credit hours does COURSE carry
  how many ects is COURSE
  how many units do i get from COURSE
  is COURSE 2 or 4 units
  credit value of COURSE
  does COURSE give 5 credits
  how many units is it
  how many credits
  and the units?
  is that one 4 credits
  how many units are COURSE and COURSE
  total credits for COURSE and COURSE
  how many creds for COURSE
  COURSE unit load
  is COURSE variable units
  whats COURSE worth in credits
  COURSE how many units
  how many credits do you get for COURSE
  whats the credit count for COURSE
  how many units does COURSE count for
  does COURSE count as a full course

seasons: |
  when is COURSE offered
  is COURSE offered in fall
  does COURSE run in spring
  is COURSE available in the summer
  can i take COURSE in winter
  can i take COURSE in the spring
  is COURSE fall only
  is COURSE fall or spring
  which semester is COURSE
  what quarters is COURSE taught
  is COURSE offered every semester
  is COURSE running next term
  is COURSE being offered this year
  is COURSE happening next semester
  will COURSE be offered in spring 2026
  is COURSE on the schedule for winter 2025
  when can i take COURSE
  when is COURSE next offered
  when was COURSE last taught
  is COURSE still offered
  does COURSE still exist
  how often does COURSE run
  do they have COURSE in both terms
  is there COURSE next quarter
  COURSE in spring?
  COURSE offered fall?
  what term is COURSE usually in
  is it offered in spring
  when is it offered
  does it run in the fall too
  can i do it over the summer
  is it on next sem
  does COURSE run in the winter
  is COURSE taught in fall or only spring
  what semester should i look for COURSE
  is COURSE only offered once a year
  is COURSE offered this spring
  are they offering COURSE in winter
  will there be COURSE next fall
  which terms does COURSE run
  COURSE summer session?
  is COURSE spring only
  is COURSE coming back
  was COURSE offered in 2023

times: |
  when does COURSE meet
  what time is COURSE
  what days is COURSE
  COURSE meeting times
  COURSE schedule
  COURSE time
  when are COURSE lectures
  when is COURSE lecture in winter
  what time does COURSE start
  what time does COURSE end
  is COURSE in the morning
  is COURSE an 8am
  is COURSE at 9am
  does COURSE meet on fridays
  is COURSE mwf or tuth
  is COURSE on tuesday thursday
  when are the sections for COURSE
  when is the COURSE discussion
  lab times for COURSE
  what days and times does COURSE meet in the fall
  how many times a week does COURSE meet
  is there an afternoon section of COURSE
  timeslot for COURSE
  how early is COURSE
  when is COURSE
  how long is each COURSE lecture
  what time is PERSON's COURSE lecture
  when does PERSON teach COURSE
  when does it meet
  what time is it at
  what days does that one meet
  and when is lecture
  what time does COURSE meet in spring
  COURSE lecture time
  what days do we have COURSE
  COURSE days and times
  when's COURSE this fall, what time
  is COURSE early
  does COURSE have friday class
  is COURSE at night
  is COURSE mon wed
  what slot is COURSE in
  when does COURSE get out
  when r COURSE lectures in winter
  what are the section times for COURSE
  does COURSE have a discussion section
  is there a COURSE lecture in the morning
  is there a section of COURSE thats not on friday
  any COURSE lecture after noon
  is there a later lecture for COURSE
  which COURSE sections are before 3pm
  is there a COURSE section that isnt at 8am

rooms: |
  where is COURSE
  where does COURSE meet
  what room is COURSE in
  COURSE room
  COURSE location
  which building is COURSE in
  where is the COURSE lecture
  what lecture hall is COURSE
  where's COURSE taught
  classroom for COURSE
  where do i go for COURSE
  where is the COURSE lab
  where are the COURSE discussions held
  room number for COURSE
  which hall is COURSE held in this winter
  COURSE is in what building
  where on campus is COURSE
  wheres COURSE at
  is COURSE online or in person
  is COURSE remote
  location of COURSE lecture in fall
  where does PERSON's COURSE meet
  what classroom does COURSE use
  venue for COURSE
  i cant find the room for COURSE
  where do COURSE sections meet
  where is it
  what room
  where does it meet
  which building is that in
  and where is it held
  where are COURSE lectures held
  what building do i go to for COURSE
  COURSE lecture hall?
  where is COURSE located
  what room does COURSE meet in fall

exams: |
  when is the COURSE final exam
  COURSE final date
  what day is the final for COURSE
  what time is the COURSE final
  when is the midterm for COURSE
  COURSE midterm dates
  when are the exams in COURSE
  exam schedule for COURSE
  date of the final in COURSE
  whens the final for COURSE in winter
  when do i take the COURSE final
  is the COURSE final on saturday
  is the COURSE final early in finals week
  what date is the COURSE exam
  when r the COURSE midterms
  final exam time COURSE
  finals date for COURSE fall 2024
  how late is the COURSE final
  when's my COURSE final
  where is the COURSE final
  what room is the COURSE midterm in
  COURSE exam date and time
  which day is COURSE's final exam
  when is PERSON's COURSE final
  when are the finals for COURSE and COURSE
  is the COURSE final in the morning
  when is the final
  what day is its midterm
  and the final exam date?
  when's the exam for that one
  COURSE final when
  when's the COURSE final in fall
  what day is COURSE final exam winter quarter
  when are COURSE finals
  COURSE midterm when
  what time is my final for COURSE

consent: |
  do i need permission to take COURSE
  does COURSE require instructor consent
  is COURSE by application
  do you have to apply for COURSE
  do i need approval to enroll in COURSE
  does COURSE need a petition
  is department approval needed for COURSE
  do i have to email the prof to get into COURSE
  COURSE instructor permission?
  is consent required for COURSE
  is COURSE open enrollment
  can anyone sign up for COURSE
  can i just enroll in COURSE
  who can take COURSE
  who is allowed in COURSE
  is COURSE restricted
  any enrollment restrictions on COURSE
  is COURSE majors only
  can non majors take COURSE
  is COURSE open to first years
  can a freshman enroll in COURSE
  can sophomores take COURSE
  can undergrads take COURSE
  am i allowed to take COURSE as a senior
  is COURSE only for grad students
  is COURSE only for freshmen
  do i need upper division standing for COURSE
  is COURSE lotteried
  do i need permission for it
  is it open to everyone
  can first years take it
  does that one need consent
  can i sign up for COURSE without permission
  is there an application for COURSE
  do u need consent for COURSE
  does COURSE need instructor approval
  do i need to petition for COURSE
  is COURSE limited to concentrators
  can juniors enroll in COURSE
  can i take COURSE as a first year
  can grad students take COURSE
  is COURSE restricted to SUBJECT majors
  can i take COURSE if im not in the major

requirements: |
  what does COURSE count for
  what requirement does COURSE fulfill
  does COURSE count as a gen ed
  does COURSE satisfy the writing requirement
  which gen ed category is COURSE
  what distribution is COURSE
  does COURSE count toward arts and humanities
  does COURSE fulfil the quantitative reasoning requirement
  is COURSE a qrd
  does COURSE count for science distribution
  will COURSE cover my ethics and civics
  does COURSE meet the diversity requirement
  does COURSE count for dei
  is COURSE a GE
  what reqs does COURSE knock out
  which divisional distribution does COURSE fall under
  can i use COURSE for my language requirement
  does COURSE count towards the major
  does COURSE count for the SUBJECT concentration
  is COURSE a social science
  what area does COURSE satisfy
  COURSE gen ed category
  does COURSE check off any requirements
  what bucket is COURSE in
  does COURSE double count
  what division is COURSE in
  is COURSE required for the SUBJECT minor
  does it count for anything
  what requirement does it meet
  is that a gen ed
  does it satisfy a distribution
  does COURSE count for qrd
  what gen ed does COURSE fill
  which requirement does COURSE count toward
  does COURSE satisfy aesthetics and culture
  is COURSE ethics and civics
  does COURSE fulfill histories societies individuals
  is COURSE science and technology in society
  would COURSE count as my humanities distribution
  what category is COURSE
  does COURSE count for my college GE
  is COURSE a DEI course

prerequisites: |
  COURSE prereqs
  prerequisites for COURSE
  what are the prereqs of COURSE
  does COURSE have prerequisites
  any pre reqs for COURSE
  what do i have to take before COURSE
  what should i take before COURSE
  what do i need for COURSE
  what does COURSE require
  what classes are required to take COURSE
  requirements to get into COURSE
  what comes before COURSE
  what background do i need for COURSE
  what math do i need for COURSE
  do i need COURSE for COURSE
  do i have to take COURSE before COURSE
  is COURSE a prereq for COURSE
  is COURSE required for COURSE
  does COURSE require COURSE
  can i take COURSE without COURSE
  can i skip COURSE and go straight to COURSE
  can i take COURSE if i only took COURSE
  i've done COURSE and COURSE, am i eligible for COURSE
  is COURSE enough for COURSE
  am i ready for COURSE after COURSE
  path to COURSE
  quickest route to COURSE
  whole prereq chain for COURSE
  how do i get to COURSE
  how many terms until i can take COURSE
  how soon could i reach COURSE
  how soon can i get into COURSE
  whats the soonest i can take COURSE
  how soon am i able to take COURSE
  how many semesters until i can take COURSE
  can i take COURSE
  can i take COURSE yet
  can i take it
  do i meet the prereqs for it
  does COURSE have a coreq
  what are its prereqs
  what do i need first
  any prerequisites?
  do i need anything before it
  what's needed before COURSE
  prereq for COURSE?
  COURSE requirements before enrolling
  what do u need to take COURSE
  what courses do i need to have done for COURSE
  do i need much background for COURSE
  do i need prior knowledge before COURSE
  does COURSE need anything first
  can i take COURSE with no prereqs
  can i jump straight into COURSE
  should i take COURSE before COURSE
  i took COURSE, can i take COURSE now
  recommended prep for COURSE
  what does COURSE assume you know
  what leads up to COURSE
  what classes do i need first for COURSE
  i passed COURSE, am i allowed to take COURSE yet
  i finished COURSE so can i enroll in COURSE
  am i eligible for COURSE yet
  do i have what i need for COURSE
  can i take COURSE if ive never had a class in the subject
  can i enroll in COURSE without taking the intro class
  can i do COURSE without any previous coursework
  what do i have to have finished before COURSE
  can i take COURSE having never studied the subject
  is COURSE open without a prior class in it
  done with COURSE and COURSE, can i move on to COURSE
  finished COURSE, can i go straight into COURSE now
  can i go on to COURSE if i have COURSE
  COURSE prerecs
  COURSE pre-reqs
  COURSE prerequisits
  prerecks for COURSE

opens: |
  what does COURSE open up
  what classes does COURSE unlock
  what can i take once i finish COURSE
  what comes after COURSE
  what should i take after COURSE
  what is COURSE a prereq for
  which courses require COURSE
  which classes need COURSE
  what has COURSE as a prerequisite
  next class after COURSE
  just finished COURSE what next
  i took COURSE, what now
  what follows COURSE
  what builds on COURSE
  where does COURSE lead
  what does COURSE lead to
  sequel to COURSE
  follow up course to COURSE
  what am i eligible for after passing COURSE
  whats next in the sequence after COURSE
  what does passing COURSE let me take
  courses unlocked by COURSE
  what is COURSE needed for
  done with COURSE what can i enroll in
  after COURSE?
  what can i do with COURSE under my belt
  next step after COURSE
  what does it unlock
  what comes after that
  what can i take after it
  and what does that lead to
  what does COURSE get me into
  what opens up after COURSE
  which classes list COURSE as a prereq
  what needs COURSE
  finished COURSE, what should i do next
  what to take following COURSE
  COURSE is a prerequisite for what
  what's after COURSE
  what courses need COURSE before you can take them
  which classes want COURSE done first
  what has COURSE as a prereq
  what else requires COURSE
  what upper divs does COURSE unlock
  what SUBJECT classes need COURSE
  which ones list it as a prerequisite

teachers: |
  who teaches COURSE
  who is teaching COURSE in the fall
  whos the prof for COURSE
  COURSE professor
  COURSE instructor
  who's teaching COURSE next quarter
  who taught COURSE last year
  who has taught COURSE
  who taught COURSE in spring 2023
  which professors teach COURSE
  who runs COURSE
  who's lecturing COURSE this term
  name of the COURSE teacher
  who do i get for COURSE in winter
  list the instructors of COURSE
  is PERSON teaching COURSE
  does PERSON still teach COURSE
  is PERSON doing COURSE next semester
  has PERSON ever taught COURSE
  what does PERSON teach
  which classes does professor PERSON teach
  what is PERSON teaching next term
  courses taught by PERSON
  classes by PERSON
  PERSON's classes
  is PERSON teaching in spring
  is PERSON teaching anything this year
  what has PERSON taught
  what can i take with PERSON
  who teaches it
  who's the professor
  and who is teaching that one
  what else does he teach
  what other classes does she teach
  who's the COURSE prof this spring
  who is the instructor for COURSE winter quarter
  whos doing COURSE in fall
  COURSE who teaches
  who teachs COURSE
  who will teach COURSE
  who usually teaches COURSE
  prof for COURSE?
  who's in charge of COURSE
  what profs are available for COURSE
  what's PERSON teaching
  what courses does PERSON have in winter
  which class is PERSON's
  does PERSON teach anything besides COURSE
  PERSON courses
  PERSON classes next term
  any classes with PERSON
  whos got COURSE next term
  who has COURSE this spring
  who's running COURSE these days
  who's up for COURSE in winter

best_teacher: |
  best professor for COURSE
  who is the best COURSE instructor
  who should i take for COURSE
  which prof should i pick for COURSE
  who do i take COURSE with
  highest rated teacher for COURSE
  top rated COURSE prof
  which COURSE section has the best teacher
  good profs for COURSE?
  who teaches COURSE best
  which instructor do people like most for COURSE
  rank the COURSE professors
  most recommended prof for COURSE
  who's the goat for COURSE
  COURSE best lecturer
  whose COURSE section should i get
  PERSON or PERSON for COURSE
  COURSE with PERSON or PERSON
  should i take COURSE with PERSON or with PERSON
  is PERSON better than PERSON for COURSE
  who is better PERSON or PERSON
  COURSE PERSON vs PERSON
  best SUBJECT professors
  who is the best prof in SUBJECT
  top rated instructors in the SUBJECT department
  highest rated SUBJECT teacher
  which SUBJECT profs do students love
  good lecturers in SUBJECT dept
  best professor on campus
  who has the best ratings for it
  which prof is the best
  who should i take it with
  which of them is better
  whos the best for COURSE
  best COURSE teacher in winter
  who's the top rated for COURSE
  which COURSE prof has the best reviews
  which professor is better for COURSE
  whos good for COURSE
  who do ppl recommend for COURSE
  PERSON or PERSON
  PERSON or PERSON, who should i pick
  is COURSE better with PERSON or with PERSON
  best preceptor for COURSE
  most loved professor in SUBJECT
  who r the best SUBJECT profs

worst_teacher: |
  worst professor for COURSE
  who should i avoid for COURSE
  which COURSE instructor is the worst
  lowest rated prof for COURSE
  any bad profs for COURSE
  who not to take for COURSE
  who should i not take COURSE with
  which COURSE teacher should i stay away from
  profs to avoid in COURSE
  who has the worst reviews in COURSE
  least liked COURSE lecturer
  which section of COURSE should i dodge
  who has the lowest rating for COURSE
  least recommended instructor COURSE
  which COURSE prof do people hate
  anyone to steer clear of for COURSE
  who sucks at teaching COURSE
  COURSE worst prof
  who is worse for COURSE, PERSON or PERSON
  is PERSON worse than PERSON
  worst SUBJECT professors
  lowest rated instructors in the SUBJECT department
  which SUBJECT profs should i avoid
  who has the worst evals in SUBJECT
  bad teachers in SUBJECT dept
  least popular SUBJECT prof
  worst rated professor here
  who should i avoid
  which one is the worst prof
  anyone i should avoid for it
  and who is rated lowest

best_grader: |
  easiest grader for COURSE
  who grades easiest in COURSE
  which prof gives the highest grades in COURSE
  who hands out the most As for COURSE
  which COURSE instructor has the highest gpa
  best prof for an A in COURSE
  who should i take COURSE with for a good grade
  most lenient COURSE professor
  highest average grade in COURSE by instructor
  easiest prof for COURSE
  who is the easiest teacher for COURSE
  which COURSE section is the easiest A
  COURSE prof with the best grades
  most generous grader COURSE
  who grades highest for COURSE
  whose COURSE class has the best gpa
  COURSE grades by professor
  who gives better grades PERSON or PERSON
  does PERSON or PERSON grade easier in COURSE
  who is easier for COURSE, PERSON or PERSON
  higher gpa with PERSON or PERSON
  easiest graders in SUBJECT
  which SUBJECT professor gives the best grades
  who gives the most As in the SUBJECT department
  highest gpa profs in SUBJECT
  most lenient SUBJECT instructors
  easiest SUBJECT professor
  who grades easiest
  which prof gives the best grades for it
  who has the highest gpa in that one
  and who is the easiest grader
  who gives out the best grades for COURSE
  highest gpa prof for COURSE
  which COURSE prof is the easiest
  who's the nicest grader in COURSE
  which instructor is best for my gpa in COURSE
  who curves the most in COURSE
  which SUBJECT prof grades highest

worst_grader: |
  hardest grader for COURSE
  who grades hardest in COURSE
  which prof gives the lowest grades in COURSE
  harshest COURSE instructor
  toughest grader in COURSE
  who has the lowest gpa for COURSE
  strictest grader for COURSE
  who gives the fewest As in COURSE
  which COURSE prof fails the most people
  hardest prof for COURSE
  whose COURSE section has the worst grades
  which COURSE teacher will wreck my gpa
  lowest average grade in COURSE by professor
  COURSE prof with the worst gpa
  who is the stingiest with grades in COURSE
  who grades lowest for COURSE
  most brutal grader COURSE
  who grades harder PERSON or PERSON
  is PERSON a tougher grader than PERSON
  lower gpa in COURSE with PERSON or PERSON
  harshest graders in SUBJECT
  which SUBJECT professor gives the worst grades
  toughest grading profs in the SUBJECT department
  lowest gpa instructors in SUBJECT
  hardest SUBJECT professor
  who fails the most students in SUBJECT
  who grades hardest
  which prof is the harshest for it
  who has the lowest grades in that one
  and the toughest grader?

lightest_teacher: |
  which prof gives the least work in COURSE
  lightest workload instructor for COURSE
  who assigns the least homework in COURSE
  whose COURSE section takes the fewest hours
  COURSE hours by professor
  least time consuming prof for COURSE
  who has the lowest workload for COURSE
  which COURSE teacher is the least work
  does the COURSE workload depend on the prof
  which section of COURSE is lightest
  who should i take COURSE with for less work
  COURSE prof with fewest hours a week
  lowest hours instructor COURSE
  compare workload across COURSE instructors
  who piles on the least in COURSE
  which lecturer makes COURSE the smallest time commitment
  COURSE workload by instructor
  who gives less work PERSON or PERSON
  is COURSE less work with PERSON or PERSON
  fewer hours with PERSON or PERSON
  does PERSON assign less than PERSON
  which SUBJECT profs give the least work
  lightest workload professors in SUBJECT
  who assigns the least in the SUBJECT department
  SUBJECT instructors with low hours
  least demanding SUBJECT teacher by hours
  who gives the least work
  which prof has the lightest workload for it
  whose section is fewer hours
  and who assigns the least homework

comments: |
  does COURSE have a curve
  is COURSE curved
  is there a curve in COURSE
  are lectures recorded for COURSE
  can i watch COURSE lectures online later
  does COURSE take attendance
  can i skip lecture in COURSE
  is section mandatory in COURSE
  do i have to go to class for COURSE
  does COURSE have a final
  is there a midterm in COURSE
  how many midterms does COURSE have
  are the exams in COURSE hard
  are COURSE exams open book
  do you get a cheat sheet in COURSE
  what are the tests like in COURSE
  is the COURSE final cumulative
  is the final in COURSE a paper or an exam
  are there quizzes in COURSE
  how are the psets in COURSE
  are the COURSE problem sets long
  can you collaborate on homework in COURSE
  does COURSE have late days
  are extensions easy to get in COURSE
  is there a lot of reading in COURSE
  do you need to do the readings for COURSE
  how much writing is in COURSE
  how many essays in COURSE
  does COURSE have group projects
  whats the final project like in COURSE
  are there presentations in COURSE
  do i need the textbook for COURSE
  are the TAs helpful in COURSE
  how are the teaching fellows for COURSE
  are office hours useful in COURSE
  are office hours crowded for COURSE
  are the COURSE lectures boring
  are lectures in COURSE worth going to
  how are the labs in COURSE
  are sections useful in COURSE
  does COURSE cold call
  does participation matter in COURSE
  is the grading fair in COURSE
  is COURSE well organized
  is COURSE fast paced
  is COURSE proof heavy
  is there a lot of math in COURSE
  is there coding in COURSE
  what language does COURSE use
  is COURSE mostly memorization
  should i take COURSE pass/fail
  can COURSE be taken sat unsat
  advice for COURSE
  tips to do well in COURSE
  how do i study for COURSE
  how do i survive COURSE
  what do students say about COURSE
  what do people complain about in COURSE
  pros and cons of COURSE
  is COURSE ok for a complete beginner
  can i handle COURSE with no prior experience
  ive never programmed, will i be ok in COURSE
  is COURSE good for premeds
  is COURSE useful for interviews
  does COURSE have field trips or guest speakers
  is there extra credit in COURSE
  do they drop the lowest score in COURSE
  does PERSON curve COURSE
  is it curved
  are the lectures recorded
  does it have a final exam
  is attendance required
  any tips
  how are the exams
  is the COURSE exam multiple choice
  are the COURSE finals take home
  does COURSE have exams
  does COURSE have weekly psets
  how long do COURSE psets take
  are the readings heavy in COURSE
  is COURSE writing intensive
  is COURSE discussion based
  do they podcast COURSE
  can you get away with not going to COURSE lectures
  is COURSE attendance graded
  are the TFs in COURSE any good
  is the course staff supportive in COURSE
  whats the hardest part of COURSE
  whats the best part of COURSE
  what do the comments say about COURSE exams
  how do i get an A in COURSE
  any advice before starting COURSE
  do i need to buy a book for COURSE
  does COURSE use python or R
  can i use a laptop in COURSE
  is COURSE doable with no math background
  is COURSE fine for non majors
  would i struggle in COURSE without knowing how to code
  does COURSE have a lab
  is there a final paper in COURSE
  do you need a pset group for COURSE
  is the COURSE midterm fair
  do people take COURSE pass fail
  are there lots of papers in it
  can i bring a calculator in COURSE
  can i turn things in late in COURSE
  can i get a regrade in COURSE
  can i make up a missed quiz in COURSE
  can i work with friends in COURSE
  can i bring notes to the exam in COURSE
  how long is a typical assignment in COURSE
  how hard is the homework in COURSE
  how hard are the labs in COURSE
  are the TAs nice in COURSE
  are the TAs good in COURSE
  is the textbook any good in COURSE
  is the homework graded on completion in COURSE
  how good are the lectures in COURSE
  do they give you snacks in COURSE
  what is the midterm like in COURSE
  how tough is the final in COURSE
  what format is the final exam in COURSE
  is the final exam hard in COURSE
  how much reading is there a week in COURSE
  is the reading heavy in COURSE
  are the sections worth attending in COURSE
  are discussion sections boring in COURSE
  how much of the grade is homework in COURSE
  how is the grade weighted in COURSE
  are there bonus points or extra credit in COURSE
  is the book expensive in COURSE
  do we go on any trips in COURSE
  is it more theory or more applied in COURSE
  will my writing improve in COURSE
  is it helpful for getting a job in COURSE
  does COURSE prepare you for the mcat
  r the lectures any good in COURSE
  is COURSE strict about absences
  is COURSE flexible if i miss class for sports
  is COURSE lenient about deadlines
  is COURSE chill about attendance

similar: |
  classes like COURSE
  something similar to COURSE
  courses similar to COURSE
  anything like COURSE
  alternatives to COURSE
  what else is like COURSE
  i loved COURSE what else would i like
  more classes like COURSE please
  like COURSE but easier
  similar to COURSE but less work
  an easier version of COURSE
  a lighter alternative to COURSE
  what can i take instead of COURSE
  replacement for COURSE
  stuff in the same vein as COURSE
  recommend something like COURSE in spring
  courses related to COURSE
  if i liked COURSE what should i try
  really enjoyed COURSE, any recs
  something like COURSE with no fridays
  other options besides COURSE
  closest thing to COURSE
  same vibe as COURSE
  COURSE is full, whats comparable
  something like COURSE but harder
  anything similar
  more like that
  something like it but lighter
  any easier alternatives
  similar ones in the fall
  other classes like this one
  whats a class similar to COURSE
  got anything else like COURSE
  easier option than COURSE
  something along the lines of COURSE
  i liked COURSE, suggest more

seats: |
  are there open seats in COURSE
  is COURSE full
  how many spots are left in COURSE
  does COURSE have space
  COURSE seats available?
  is there room left in COURSE
  how long is the COURSE waitlist
  what are my chances off the COURSE waitlist
  im 12th on the waitlist for COURSE will i get in
  does COURSE fill up fast
  will COURSE be full by second pass
  can i still get into COURSE
  is COURSE hard to get into
  odds of winning the COURSE lottery
  is there a waitlist for COURSE
  does the waitlist move for COURSE
  will they add more seats to COURSE
  notify me when a seat opens in COURSE
  how many people are waitlisted for COURSE
  any openings in COURSE
  COURSE availability right now
  is COURSE closed
  whats the enrollment cap for COURSE
  capacity of COURSE
  how many seats does COURSE have
  will i get a spot in COURSE
  should i first pass COURSE
  is it full
  any seats left
  how is the waitlist
  are there still spots in that one

timetable: |
  do COURSE and COURSE conflict
  does COURSE clash with COURSE
  do COURSE and COURSE overlap
  are COURSE and COURSE at the same time
  can i take COURSE and COURSE together
  can i do both COURSE and COURSE in the fall
  can i take COURSE and COURSE in the same semester
  can i fit COURSE, COURSE and COURSE
  will COURSE fit with COURSE
  any time conflict between COURSE and COURSE
  build a schedule with COURSE COURSE and COURSE
  make a timetable for COURSE, COURSE, COURSE
  plan COURSE and COURSE for winter
  schedule COURSE and COURSE with no mornings
  plan my week with COURSE, COURSE, nothing before 10
  i want COURSE and COURSE with mondays off
  schedule me COURSE + COURSE, i work tuesday 1-5
  COURSE COURSE COURSE no 8ams
  COURSE + COURSE + COURSE
  is COURSE and COURSE at once too much
  is taking COURSE, COURSE and COURSE together doable
  would COURSE with COURSE be too heavy
  total workload of COURSE and COURSE and COURSE
  how many hours would COURSE plus COURSE be combined
  how bad is COURSE + COURSE in one quarter
  rate my schedule: COURSE, COURSE, COURSE, COURSE
  is this courseload ok COURSE COURSE COURSE
  am i crazy for doubling up COURSE and COURSE
  do the finals for COURSE and COURSE collide
  does it conflict with COURSE
  can i take it together with COURSE
  do they overlap
  can i take both
  can COURSE and COURSE both fit in winter
  would COURSE and COURSE clash
  COURSE and COURSE same quarter ok?
  is it a bad idea to take COURSE with COURSE
  can i handle COURSE and COURSE at the same time
  how many hours a week for COURSE and COURSE together
  plan COURSE, COURSE, COURSE with no friday classes
  can i get fridays off with COURSE and COURSE
  find me sections of COURSE and COURSE after 10am
  does COURSE fit my schedule
  would COURSE conflict with my plan
  does COURSE fit around that
  does COURSE fit around my job on monday 2-5
  i work tues and thurs mornings, can i still do COURSE
  i have practice until 11, does COURSE work with that
  can i make COURSE work if im busy wednesday afternoons
  build me a fall schedule with COURSE and COURSE

add: |
  add COURSE
  add COURSE to my plan
  put COURSE in my schedule
  put COURSE on my timetable
  add COURSE and COURSE to my plan
  save COURSE to my plan
  include COURSE in my schedule
  can you add COURSE for me
  please add COURSE for spring
  throw COURSE into my plan
  i want to add COURSE
  stick COURSE on my calendar
  add COURSE to my fall schedule
  pencil in COURSE
  lets add COURSE too
  also add COURSE
  COURSE add to plan
  put me down for COURSE
  slot COURSE into my week
  add COURSE to my cart
  add COURSE to my list of classes
  ok im taking COURSE, add it
  could u put COURSE in my plan
  add COURSE, COURSE and COURSE
  pop COURSE onto my schedule
  add it
  add that to my plan
  put it in my schedule
  ok add that one
  save it to my timetable
  add both

drop: |
  drop COURSE
  remove COURSE
  drop COURSE from my plan
  remove COURSE from my schedule
  take COURSE off my timetable
  take COURSE out of my plan
  delete COURSE from my plan
  get rid of COURSE
  im not taking COURSE anymore remove it
  can you drop COURSE for me
  please remove COURSE and COURSE
  scratch COURSE
  cut COURSE from my schedule
  unplan COURSE
  ditch COURSE
  kick COURSE out of my week
  drop COURSE from my spring plan
  i dont want COURSE in my plan
  cross COURSE off my list
  erase COURSE from my calendar
  lose COURSE from the schedule
  COURSE remove from plan
  actually drop COURSE
  nvm take out COURSE
  could u delete COURSE
  drop it
  remove that from my plan
  take it off my schedule
  get rid of that one
  delete it from my timetable

my_plan: |
  my plan
  my schedule
  show my plan
  show me my schedule
  whats in my plan
  what's my timetable
  what am i taking
  what classes do i have
  what does my week look like
  view my schedule
  open my plan
  see my saved classes
  pull up my timetable
  what did i add so far
  how many hours is my plan
  is my schedule too heavy
  does my plan have conflicts
  what's on my schedule for spring
  my fall plan
  list my courses
  remind me what im taking
  can i see my calendar
  export my schedule
  how does my semester look
  current plan
  what do i have on monday
  total workload of my schedule
  check my timetable
  display my classes
  which courses are in my plan right now

search: |
  SUBJECT classes
  SUBJECT courses in spring
  good SUBJECT electives
  easy SUBJECT classes
  intro SUBJECT course for non majors
  upper division SUBJECT with no prereqs
  best rated SUBJECT courses
  highest rated SUBJECT
  top rated SUBJECT
  best rated SUBJECT
  highest rated in SUBJECT
  top SUBJECT classes by rating
  hardest SUBJECT classes
  which SUBJECT class has the highest gpa
  what SUBJECT classes are offered in winter
  which SUBJECT course has the most work
  biggest SUBJECT classes
  small SUBJECT seminars
  SUBJECT classes on tuesday and thursday
  SUBJECT classes after noon, not on friday
  graduate SUBJECT courses
  whats a good first SUBJECT class
  COURSE classes
  COURSE courses in the fall
  classes about COURSE
  any courses on COURSE with no early mornings
  i want to learn COURSE
  i want to learn SUBJECT
  classes about climate change
  courses on the history of medicine
  something about film
  is there a class on game design
  are there any courses about music production
  i want to learn to program
  i'd like to get better at public speaking
  im interested in neuroscience and ethics
  where can i learn statistics
  which class teaches deep learning
  beginner french
  creative writing workshops
  anything on ancient rome
  data science
  philosophy of mind classes without papers
  recommend me a class
  what should i take next semester
  suggest something fun
  i need one more class
  need a fourth course that fits my schedule
  what fits my plan
  easy gen ed
  a chill class to fill a humanities requirement
  light science distribution course for spring
  what counts for the quantitative requirement
  which classes satisfy the writing requirement
  first year seminars
  good classes for freshmen
  classes with no exams
  gen eds without a final
  courses under 5 hours a week
  low workload classes with high ratings
  high gpa classes
  easy A classes to boost my gpa
  1 credit courses
  4 unit electives with no prerequisites
  evening classes
  classes that start after 11 and leave friday free
  i work mon 2-6 what can i take
  nothing before 10, no fridays
  mwf only classes
  online classes in the summer
  no summer classes, something in art
  fun electives outside of SUBJECT
  most popular classes
  best classes on campus
  easy way to get my science requirement done
  quickest way to knock out the language requirement
  what can i take for ethics and civics
  good seminars for first years
  any fun SUBJECT classes
  i need an easy SUBJECT elective
  looking for a light SUBJECT class with good ratings
  SUBJECT classes with the best grades
  SUBJECT courses that dont meet in the morning
  SUBJECT class that isnt on monday or wednesday
  SUBJECT lower div, tuth only
  whats a well rated SUBJECT course under 6 hours
  heaviest SUBJECT courses
  worst rated SUBJECT classes
  classes with no prereqs in SUBJECT
  something about COURSE
  intro to COURSE classes for beginners
  easy COURSE classes
  best COURSE courses
  which classes cover COURSE
  what should i take if i like COURSE
  i wanna get into COURSE
  any class about food
  i want something on religion, not too hard
  do you have anything about space
  classes on race and inequality
  learn japanese from zero
  courses for someone going into finance
  anything with no final and little reading
  im busy tues and thurs mornings, whats available
  i have practice every day 3-6 find me a class
  i want my fridays free
  whats offered on monday afternoons
  what are some 2 unit classes
  give me a class that ends before 3
  easiest classes
  what is the easiest class here
  easiest SUBJECT course
  easiest SUBJECT electives in winter
  whats the easiest gen ed
  lightest classes in SUBJECT
  lightest course on campus
  which SUBJECT class is the least work
  lowest workload gen eds
  chillest classes
  easiest way to finish my science requirement
  easiest upper div SUBJECT
  least effort class possible
  bird courses
  blow off classes
  gpa boosting classes without prerequisites
  grade boosters in SUBJECT
  COURSE classes in fall, no mornings
  COURSE courses on mon wed after 10
  anything on COURSE or COURSE
  got anything about COURSE
  something to do with COURSE and COURSE
  fall COURSE, nothing on fridays
  spring SUBJECT, no mornings, i have a job
  is there a class on how COURSE works
  is there a course about how the economy works
  any class that explains how computers work
  is there anything on how languages change
  COURSE but not in spring
  SUBJECT but not in the winter, thats when i compete
  COURSE, only in the fall

gems: |
  gems
  any gems
  show me some gems
  SUBJECT gems
  gems in SUBJECT
  best gems for spring
  hidden gems
  gen ed gems
  what are the top gems this fall
  gem classes with no fridays
  give me a gem for my humanities requirement
  list of gem courses
  i need a gem
  biggest gems on campus
  gemmiest classes
  any gems after 11am
  what are some good gems
  gems for first years
  top 10 gems
  gems with under 4 hours
  any SUBJECT gems in the spring
  recommend a gem
  whats the biggest gem
  gem list pls
  are there gems that fit my plan
  find me a gem on tuesdays
  highest gem score classes
  humanities gems
  gems without exams
  what SUBJECT classes are gems
  looking for a gem next semester

follow_up: |
  what about COURSE
  how about COURSE
  and COURSE
  and COURSE?
  and for COURSE
  what about for COURSE
  same for COURSE
  same question for COURSE
  same thing but COURSE
  ok and COURSE
  now COURSE
  now do COURSE
  wbu COURSE
  what abt COURSE
  hbu COURSE
  ok what about COURSE then
  and in COURSE?
  COURSE too?
  i meant COURSE
  no sorry, COURSE
  how bout COURSE instead
  what about PERSON
  and PERSON?
  how about with PERSON
  and with PERSON
  what about SUBJECT
  and in SUBJECT?
  what about spring
  and in the fall?
  how about winter
  what about next semester
  same but in the summer
  what about COURSE and COURSE
  what about in the spring though
  and what about COURSE
  only ones in the fall
  just the easy ones
  any of those without fridays
  same but no mornings
  and after 11?
  what about ones with no prereqs
  but in SUBJECT
  make it tuesday thursday only

help: |
  help
  hi
  hello
  hey there
  yo
  sup
  good morning
  hey bot
  what can you do
  what can i ask you
  how do i use this
  how does this bot work
  who are you
  what are you
  are you a bot
  commands
  list of commands
  what do you know
  i need help
  how do i get started
  what is a gem
  what does the gem score mean
  how is gem calculated
  where does your data come from
  how do i rate a class
  how do i make a plan
  what questions can you answer
  show me some examples
  instructions please
  how do i search for courses here
  what is this

my_data: |
  delete my data
  erase everything you know about me
  how do i delete my account
  forget me
  forget about me please
  wipe my info
  remove all my information
  can you erase my history
  i want my data gone
  clear my profile
  how do i remove my ratings
  delete my rating
  take down my review
  remove the review i wrote
  how can i edit my review
  i want to change my review
  can i delete a review
  what do you store about me
  what data do you keep on me
  do you save my messages
  is this private
  are my reviews anonymous
  can anyone see my ratings
  can my professor see what i wrote
  who can see my plan
  privacy policy
  how do i opt out
  stop storing my stuff
  get rid of my personal details
  gdpr request

thanks: |
  thanks
  thank you
  thank you so much
  thx
  ty
  tysm
  thanks a lot man
  ok thanks
  cool thanks
  ok
  okay got it
  k
  cool
  nice
  great
  perfect
  awesome ty
  sounds good
  that helps
  appreciate it
  cheers
  bet
  alright
  good bot
  you're the best
  lol
  lmao ok
  nvm
  never mind
  bye
  see ya
  makes sense thank u
  ok thank u
  thanks!!
  gotcha
  sweet thanks dude
  thank you bot
  oh ok
  ty so much thats helpful
  word
  you saved me thank you
  thanks your the best

campus: |
  when is the deadline to drop a class
  last day to add classes
  when does registration open
  when is my enrollment time
  when does the semester start
  when is spring break
  when is thanksgiving break
  when is finals week
  is there class on labor day
  when do grades come out
  when is the pass fail deadline
  how do i declare a major
  how do i change my concentration
  what are the requirements for the SUBJECT major
  how do i get into the SUBJECT major
  can i double major
  how many credits do i need to graduate
  whats the max number of units per quarter
  do my ap credits transfer
  how do i cross register
  how do i get my transcript
  what is my gpa
  who is my advisor
  how do i withdraw from a class
  how do waitlists work
  how much is tuition
  how do i apply for financial aid
  when is the housing lottery
  which dorm is best
  what time does the library close
  where is the registrar's office
  dining hall menu today
  how do i get a parking permit
  when does the shuttle come
  whats the wifi password
  how do i reset my student portal login
  when is graduation
  how do i study abroad
  what clubs should i join
  where is the gym
  what is PERSON's email
  where is PERSON's office
  when is add/drop over
  when do classes start in the fall
  when is the last day of classes
  when is course registration
  how do i petition for a fifth class
  can i take a gap semester
  how do i find a tutor
  where do i print on campus
  is the dining hall open
  what gpa do i need for honors
  how many gen eds do i need to graduate
  how do i appeal a grade
  can i retake a class i failed
  where do i buy textbooks
  what major should i pick
  when do work study paychecks come
  when is my financial aid disbursed
  how do i pay my student bill
  how do i get an on campus job
  is the campus bus running tonight

off_topic: |
  whats the weather today
  say something funny
  tell me a story
  write me a poem
  who won the game last night
  what time is it in tokyo
  what is the capital of peru
  what's 17 times 23
  best pizza near campus
  where should i get lunch
  good coffee around here
  recommend a movie
  what should i watch tonight
  play some music
  any parties this weekend
  how do i get a girlfriend
  my roommate is so annoying
  im so tired
  im bored
  how do i land an internship
  can you fix my resume
  should i buy bitcoin
  which laptop should i buy
  who is the president
  what is the meaning of life
  do you love me
  you are useless
  translate this into german
  explain how recursion works
  what is the derivative of sin x
  debug my python code
  write my essay for me
  do my COURSE homework
  give me the answers to the COURSE problem set
  can you write my COURSE paper
  solve question 3 on the COURSE assignment for me
  send me the COURSE exam solutions
  help me cheat on the COURSE midterm
  anyone selling a bike
  set an alarm for 7
  how do i cook rice
  asdfgh
  is PERSON married
  how old is PERSON
  whats a good place to eat tonight
  is it going to rain
  who's going to win the super bowl
  how do i get a job in consulting
  write a cover letter for me
  give me a recipe
  sing a song
  whats 2+2
  what's your favorite color
  can u do my pset
  finish my COURSE lab for me
  where can i get a haircut
  how do i get to the airport
  any good shows on netflix
  best tacos near here
  best boba by the library
