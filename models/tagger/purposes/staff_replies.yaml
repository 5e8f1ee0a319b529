# What a reply from staff does. Only one that answers closes a question. See messages.yaml.

asks back: |
  can you share your code?
  Could you paste the full error message?
  what error do you get?
  which problem is this?
  Which part are you stuck on?
  what have you tried so far?
  send a screenshot please
  Post the traceback and I'll take a look.
  please share the exact command you ran
  I need more details to help with this.
  what OS are you on
  mac or windows?
  which section are you in?
  Who is your TA?
  what do you mean by "doesn't work"?
  Not sure what you're asking, can you rephrase
  Show me your work for the first step.
  DM me your student id and I'll look into it
  Tell me what you expected and what you got instead.
  is this for hw 3 or hw 4?
  Do you mean the practice exam or the real one?
  does it happen every time or only sometimes?
  Did you save the file before running it?
  have you pulled the latest starter code?
  Are you on the campus vpn?
  what version are you running
  what does git status say?
  Run it again with the verbose flag and paste the output here.
  hard to say without seeing the code
  I'd need to see your data first.
  can't tell from this, the screenshot is cut off
  The image didn't come through, mind sending it again?
  Let me know which question you mean and I'll check.
  Hmm, that's odd. What input did you use?
  Sorry to hear that! When did you submit?
  Good question. Which slide are you looking at?
  Thanks for flagging. Which browser?
  that shouldn't happen. link to your submission?
  walk me through your reasoning
  what did you get for part a
  What units did you use?
  Upload a photo of your mechanism.
  what solvent did you use, and how much?
  How long did you heat it for?
  What does the first row of your dataframe look like?
  print the shape and tell me what it says
  can you be more specific
  More context please
  which line?
  which one?
  where exactly?
  code?
  screenshot?
  full error pls
  say more
  and what happens when you run it?
  is it still happening?
  Are you still having this problem
  What time is your other exam?
  which days would you miss?
  Do you have an accommodation letter on file?
  what email did you sign up with
  Give me the name of your repo.
  Drop your notebook here so we can see.
  I'll need your section number before I can fix that.
  Before I answer, what do you think the base case should be?
  What do you think happens when the list is empty? Tell me what you find.
  it depends, are you working alone or with a partner?
  Depends on which edition you have. Which is it?
  I can't reproduce this. What steps did you take?
  works for me, what exactly do you see when you click it
  Could be a few things. Show us the function that calls it.
  We need the whole message, not just the last line.
  Please add the question text, I don't have the book with me.
  It would help to see the plot.
  A minimal example would help here.
  mind sharing what you have so far
  Would you attach the file you uploaded?
  Can you confirm that you're logged in with your school account?
  Just to check, is this the lab from this week?
  wait, which assignment
  do you get an error or just the wrong output
  how are you calling it?
  how did you calculate that number?
  where did you see that?
  what's your sample size
  what were your starting and final masses
  Is that the crude product or after purification?
  Remind me which group you're in.
  Point me to the step where you get lost.
  Let us know what the output is and we'll go from there.
  Try it once more and report back with what it prints.
  Reply with your username and I'll add you.
  List the steps you followed.
  Describe what you see on the screen.
  I don't follow. What is x here?
  not enough info to go on here
  I'm going to need to see the spectrum
  Can you post a picture of your setup? Hard to tell otherwise.
  Happy to help! What's the question?
  Sure, what's up?
  which test case fails
  Did the page give you a confirmation? What did it say?
  are you asking about the deadline or the late policy
  Tell us which rubric item you disagree with.
  Copy the text of the error in here, please.
  First I need to know whether you already used your late days.
  What's the rest of the question say
  anything in the log?
  您能把代码发一下吗？
  ¿puedes enviar una captura?
  could you show us the code that builds the list?
  Can you send the output?
  can you tell me which step you're on
  Could you clarify which lab you mean
  Would you mind posting the whole function?
  can u paste it as text
  What does the error say?
  what's the exact message
  What line does it point to?
  what does your loop look like
  What did you pass in?
  what's your username?
  What have you got so far?
  What makes you think it's wrong?
  what answer did you get
  What does the feedback say?
  Which file did you upload?
  which dataset are you using
  Which reagent did you add first?
  which exam, the first or the second?
  How many rows do you have before and after?
  how did you install it
  How far did you get?
  When did this start?
  when is your section
  Where are you running it, locally or on the server?
  Why do you think it should be negative?
  Did you get a confirmation email?
  did you dry it before weighing
  Did you run the cells above it?
  Have you tried another browser? Tell me what happens.
  Have you already talked to your TA?
  Do you have a doctor's note?
  do you see the file when you type ls
  Are you in the right folder? What does pwd print?
  Are there missing values in that column?
  Is the environment activated?
  is that the whole output?
  Was this before or after the update?
  Does the first example work for you?
  Paste your code here.
  paste the last few lines of the log
  Post a photo of your work so I can see where it goes wrong.
  post what you have
  Send me the link to your repo.
  send over your section and TA's name
  Share the plot and the code that made it.
  Show us what you tried.
  show me the structure you drew
  Attach the spectrum please.
  Please include the input that breaks it.
  Please tell me which question number.
  Please DM me your email so I can check the roster.
  Tell me more about what's confusing.
  tell me your section number
  Let me see the traceback.
  Let me know your OS and version.
  Let me know what time the conflict is, then I can find you a slot.
  Give us an example where it fails.
  Explain how you got the second line.
  Run python --version and tell me what you get.
  Check the type of that variable and let me know what it is.
  Type git log and send what comes up.
  Take a picture of the plate and post it.
  Need to see the code to say.
  I need the assignment name to look that up.
  I'd have to see the actual error.
  We can't help without the error message.
  Can't open your attachment, please resend.
  That's too blurry to read. Another photo, please.
  No way to know without your numbers.
  I'm not sure which one you mean.
  I don't see a submission from you. Which account did you use?
  I don't understand the question, sorry. Can you give an example?
  That's not much to go on.
  If you post your code I can take a look.
  If you tell me your section I can check.
  Once you send the file I'll have a look.
  Depends what the question asks. Copy it here.
  That could be two different things. Does it crash or hang?
  Sounds like a path issue, but I need the full output to be sure.
  Might be the version. Which one do you have?
  Possibly. What does your data look like?
  Oh no! What happened exactly?
  Weird. Screenshot?
  ok, and what did it print
  Yes, we can look at that. Which problem was it?
  No, that shouldn't happen. What did you click?
  Sure, which dates do you need?
  part a or part b?
  in lab or at home?
  for which week?
  what section
  error message?
  details please
  meaning?
  paste that function in a thread pls
  drop the error here pls
  pic of your work pls
  dm me your file
  put your code in a private post and I'll look
  Sorry about that. Is it a class conflict or a work one? The process differs.
  That's frustrating. Are you on the lab machines or your own laptop? The fix is different for each.
  Which version of the handout do you have? We changed it on Monday.
  What did the TA say? I want to check before changing anything.
  Did it ever work? That would narrow it down.
  Was the flask hot when you added it? That matters here.
  How big is the file? There's a limit.
  Before I say, what did you get for the first step?
  need ur section number
  lemme see the output
  gonna need a bit more than that
  not seeing an attachment
  your message got cut off

defers: |
  let me check and get back to you
  looking into it
  I'll ask the professor.
  Not sure, I'll find out.
  one sec
  Hang on, checking now.
  good question, let me confirm with the rest of the staff
  We're investigating, will update here.
  I'll take a look after lecture.
  on it
  Give me a few minutes.
  I don't know offhand, tagging the head TA
  will get back to you tonight
  Forwarded this to the instructor, stay tuned.
  I'll look at your submission and report back
  hmm, let me try to reproduce it
  bumping this for the other TAs
  We're still deciding, more soon.
  taking a look now
  Someone else on staff will know, hold on.
  checking
  I'll find out and let you know.
  Let me ask the lab coordinator.
  We're aware and working on it.
  Good question, I'm not sure. Asking now.
  I'll dig into this after my meeting.
  hold on, pulling up your submission
  Let me think about that one.
  I've passed this on, waiting to hear back.
  Will check tomorrow morning.

answers: |
  Yes.
  no
  yep, that's right
  Nope, it's closed book.
  Yes, two pages, both sides.
  It's due Friday at 11:59pm.
  Thursday at 7 in the main hall
  90 minutes
  Room 210.
  Chapters 1 through 6.
  correct
  Exactly!
  either is fine
  That's fine.
  Sure, go ahead.
  You can, but cite it.
  No, you don't need to handle that case.
  See the pinned post.
  It's in the syllabus under late work.
  Check the course page, it's under Files.
  Read section 3 of the spec.
  Look at slide 14.
  here you go https://example.edu/notes
  Fixed, try again.
  Should be back up now.
  Thanks for flagging, it's a typo. We've updated the handout.
  Good catch! It should be 12.
  Sorry about that, the link is fixed.
  I've updated your score.
  Done, you're added.
  Extension granted, you have until Monday.
  Submit a regrade request on Gradescope.
  Email the course address with your documentation and we'll excuse it.
  Fill out the conflict form by Friday.
  Come to any other section this week and tell the TA there.
  Post your report as a single PDF.
  Please submit both files.
  Show your work for full credit.
  Send it to the printer in the lab, it's free.
  Share the document with your partner and submit once.
  Run git pull first, then push.
  Restart the kernel and run all cells.
  Use a dictionary instead of a list.
  try pip3 instead of pip
  You're missing a return statement.
  Your loop goes one past the end. Use < instead of <=.
  That error means the file isn't in your working directory. Move it there.
  You need to activate the environment first.
  Delete the build folder and recompile.
  Convert the column to numeric before taking the mean.
  The sample is probably still wet. Dry it longer and weigh it again.
  It's SN2 because the carbon is primary.
  The bottom layer, since it's denser.
  Use a t test because the population variance is unknown.
  A tuple can't be changed after it's made, and a list can.
  Because the force is perpendicular to the motion, it does no work.
  Think of it as the slope at a single point.
  Hint: draw the picture first, then apply the theorem from Tuesday.
  What you want is a left join.
  What matters is the reasoning, not the final number.
  How you format it is up to you.
  Which one you pick doesn't matter.
  When the list is empty, return 0.
  Can be either, we accept both.
  Do the odd problems only.
  Will be posted tonight.
  Grades come out next week.
  We drop the lowest one.
  There's no curve.
  Unfortunately not, the deadline is firm.
  Don't worry, it won't affect your grade.
  That's expected, you can ignore the warning.
  That's normal. Just mention it in your discussion.
  It's on Friday. Does that help?
  Use the second formula. Make sense?
  You forgot to divide by n. See it?
  It's 5pm, ok?
  Yes, it's cumulative. Any other questions?
  They're under Modules. Anything else?
  The median ignores outliers, so it barely moves. Does that answer your question?
  Why? Because strings are immutable, so you have to build a new one.
  Remember the chain rule? That's all this is: multiply by the inner derivative.
  Is it required? No. Is it a good idea? Yes.
  The short answer? No.
  Tricky, right? The key is that the two events aren't independent.
  See the minus sign on line 3? That should be a plus.
  Notice how the index starts at 1? Start it at 0 and it'll pass.
  Why not use a set? That removes the duplicates for you.
  Did you know you can resubmit? Only the last one counts, so just upload it again.
  Can you use a calculator? Yes, any non-graphing one.
  The deadline? Sunday at midnight.
  Office hours? 2 to 4 in the lounge.
  Confusing, isn't it? Both names mean the same thing.
  Could you use a loop? Sure, but recursion is shorter. Both get full credit.
  Add the import at the top. Let me know if that doesn't fix it.
  Reinstall it from the course page, and let us know if you still have trouble.
  It's due at noon. Feel free to ask if anything else is unclear.
  Yes you can. Tell me if you need more time.
  That's the right approach, keep going!
  Looks good to me.
  Your answer is right, the key is wrong.
  What Sam said is correct.
  ^ this
  As above, yes.
  Answered in the announcement.
  No class on Monday, enjoy the break!
  Recordings go up within a day.
  Bring your ID and a pencil.
  Just goggles and closed shoes.
  Any edition works.
  Round to three significant figures.
  You're welcome!
  Glad it works now.
  no problem, good luck
  No need to send anything, I already excused it.
  I looked at your code: you never close the file, so nothing is written.
  I checked and your submission went through.
  I asked the professor, and it won't be on the exam.
  可以，带一页笔记。
  Sí, se entrega el viernes.
  yes you can
  Yes, that's allowed.
  Yeah, it counts.
  yup
  Not this week.
  No, only chapters 4 and 5.
  No, one per group is enough.
  It is.
  It does, yes.
  They are, on the course site.
  Both.
  The second one.
  Midnight.
  Next Wednesday, in class.
  About two pages.
  Up to three people.
  Two hours, starting at 6.
  20% a day.
  Same room as lecture.
  On Gradescope.
  pdf please
  In pairs.
  Optional, but good practice.
  Only if it's in the spec.
  Anything up to Friday's lecture is fair game.
  We'll provide the table.
  We'll post solutions after the deadline.
  We extended it by a day for everyone.
  It was down for a bit and is working again.
  That was our mistake, scores are corrected.
  Refresh the page, I just published it.
  I reopened the quiz for you.
  I've moved you to the Tuesday section.
  Regraded, you got the points back.
  Just resubmit, there's no penalty.
  Just use the value from the handout.
  Go to the makeup session on Friday.
  Come to office hours and we'll get you a replacement.
  Talk to your TA at the start of lab, they have spares.
  Use the extension form on the website.
  Upload it to the late folder.
  Attach the spectra at the end of the report.
  Include your code as an appendix.
  Paste the token where it asks for a password.
  Tell your TA beforehand and attend another section.
  Explain it in your error analysis and you won't lose points.
  Describe the trend in a sentence or two, that's enough.
  List both names at the top.
  Give the answer to two decimals.
  Check your indentation on line 8, the return is inside the loop.
  Check the sign in your second step, it should be negative.
  Try a smaller learning rate, that one diverges.
  Try clearing your cache, that fixes it.
  Wrap it in int(), since input gives you a string.
  Set na.rm = TRUE.
  Call reset_index after the groupby.
  Commit your changes, then pull.
  Install it with conda install scipy.
  Add brine and wait, the emulsion will break.
  Scratch the flask or add a seed crystal.
  Count from the end nearest the substituent.
  Divide by the square root of n.
  You're comparing a string to a number.
  You're overwriting total on every pass. Initialize it before the loop.
  You have the arrows backwards: they start at the electrons.
  You swapped the arguments.
  Your file name has to match exactly.
  Your keys aren't unique, so the join multiplies rows.
  That's a tertiary carbon, so it goes through a carbocation.
  That peak is just leftover solvent.
  That happens when the list is empty, so guard against it.
  The error says it all: the variable is used before it's set.
  The p value is the chance of data this extreme if the null is true.
  It means the index is past the end of the list.
  Because they're mirror images that can't be superimposed.
  Print shows a value, while return hands it back to the caller.
  If it's skewed, use the median.
  If you submit before noon it's still on time.
  If it happens again, restart the kernel.
  It depends on the solvent: protic favors one, aprotic the other.
  Depends on your section. Monday's is due Friday, and the rest are due Sunday.
  Close! You just dropped a factor of two.
  Almost. The last step needs a minus sign.
  Good question! No, order doesn't matter.
  Great question. We assume independence here.
  Sorry, no makeups, but the lowest is dropped.
  Not sure why it did that, but I reset it and you can submit now.
  I'd go with a scatter plot.
  I would start from the definition and expand it.
  I think you want range(1, n + 1).
  It's in room 140. Can you believe they moved us again?
  You need two equivalents. Does that clear it up?
  Cast it to float first. Sound good?
  Swap those two lines and it'll work, okay?
  It's the standard error, not the deviation. See the difference?
  That's due next week, not this one. Nice surprise, huh?
  Yes, same format as last time. Easy, right?
  Start with the base case, then assume it for n. Got it?
  Only the first page is graded. Hope that helps?
  Guess what? It's extended to Friday.
  Good news? It's not on the exam.
  The culprit? A missing colon on line 4.
  What's going on? The list is shared, so both names change. Copy it first.
  Why does it fail? You return before the loop ends.
  Which one to use? The paired test, since it's the same people twice.
  Missed a lab? Fill out the form and you'll be assigned a makeup.
  Stuck on install? Use the browser version, it works the same.
  Know how a mirror flips your hand? That's chirality.
  Remember lecture 3? Same trick: factor out the constant.
  Ever notice that range stops one early? That's your bug, use n + 1.
  Who said it had to be sorted? Any order is accepted.
  Isn't that neat? It cancels, so the answer is just 1.
  How about Thursday at 3? I've booked you in.
  Friday. Let me know if you need anything else.
  That should do it, ping me if not.
  Use the new link. Shout if it still doesn't load.
  Reply here if that doesn't work, but a restart nearly always fixes it.
  Thanks for the screenshot. You're in the wrong directory, cd into src.
  Thanks for sending the code. The problem is the = on line 5, which should be ==.
  [file]
  [file] see this
  [file] like so
  [file] Here's the worked solution.
  In the usual room. See you then?
  Tomorrow at 2. See you there!
  One sheet, handwritten. Please put your name on it.
  Yes. Please bring your ID.
  Please use the form, that's all you need to do.
  round(x, 2) does it, does that help?
  use sorted(xs), make sense?
  ya that's fine
  nah you're good
  yep, 5pm
  it's fixed now, lmk if not
  Sorry to hear that. Take the extra two days.
  Feel better! You're excused.
  Read the error message, it names the line.
  Read the log, the reason is at the bottom.
  Look at its output.
  Check the docs.
  See the handout.
