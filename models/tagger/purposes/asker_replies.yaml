# What the asker's own reply does. One that follows up reopens the question. See messages.yaml.

follows up: |
  that didn't work
  still getting the same error
  I tried that and it still fails
  still broken
  same thing happens
  no luck
  nope, still nothing
  it's still not showing up for me
  now I get a different error
  ok now it says permission denied
  thanks, but it still crashes
  Thanks! What about part b?
  thank you, one more question: does it have to be typed?
  got it, and is that also true for the final?
  ok but why?
  why though
  how do I do that?
  where is that?
  which one?
  what do you mean
  I don't follow
  I'm still confused
  sorry, I still don't get it
  can you explain the second step
  could you give an example
  wait, so is it friday or monday?
  so I should use the other formula?
  does that include the appendix
  what if the list is empty
  and the lab?
  double sided?
  even with a late day?
  but the syllabus says something different
  but I already did that
  I don't see it there
  that link is broken
  I can't find that page
  that's not what I asked, I meant the second midterm
  hmm that gives me 14, not 12
  that fixed the first test but the second still fails
  makes sense, but then why is the sign negative
  I restarted and it didn't help
  my score hasn't changed
  I can't make that time, is there another
  any update?
  bump
  hello? still need help
  actually it broke again
  never mind, it's not fixed after all
  it worked once and then stopped
  here's my code ```def f(x): return x + 1```
  here is the error: TypeError: 'int' object is not callable
  ```ValueError: shapes not aligned```
  [file]
  [file] here
  [file] this is what I get now
  [file] like this?
  it says access denied when I try
  I did and the numbers are still off
  the form is closed
  I emailed last week and got no reply
  not sure how to apply that to my case
  one more thing, do we need to cite it
  oh also when is it due
  还是不行
  sigue sin funcionar
  didn't help unfortunately
  it still says the same thing
  still stuck
  still wrong
  I changed it and now nothing prints
  tried it, no difference
  that gives me a syntax error
  now the other test fails
  it's asking for a password now
  ok I did that, what next
  done, but it's still red
  thanks. is that per person or per group
  thanks! and where do we hand it in
  ok thanks, what time though
  cool, can it be handwritten
  great, does that go for the quizzes too
  I see, so why does the example use the other one
  right, but how do I know which to pick
  hm, I thought it was the opposite
  are you sure? the handout says otherwise
  I'm not sure I understand
  you lost me at the second part
  what's a traceback
  which file do you mean
  I don't have that option
  there's no such button on mine
  the page is still locked
  I already tried restarting
  I'm on windows
  it's question 4
  section 12, thursday
  sorry, one last thing about the format
  follow up: can we use it on the project too
  sorry to bug you again but it's back

settles: |
  thanks
  thanks!
  thank you!
  Thank you so much!!
  ty
  tysm
  thx 🙏
  ok
  okay thanks
  ok cool
  got it
  got it, thank you
  gotcha
  understood
  makes sense
  oh that makes sense now
  ohh I see
  ah ok, my bad
  that worked!
  it works now
  that fixed it, thanks
  fixed
  all tests pass now
  perfect
  great, thanks for the quick reply
  awesome
  sounds good
  will do
  I'll try that
  ok I'll come to office hours
  I'll email them, thanks
  just submitted the form
  found it, thanks
  I see it now
  yes that helps
  yep, that answers it
  no more questions
  no that's all, thanks
  nvm figured it out
  never mind, it was a typo
  no more errors 🎉
  not confused anymore, thank you
  you're a lifesaver
  appreciate it
  phew
  lol can't believe I missed that
  wow how did I not see that, thanks
  oops, sorry, should have read the syllabus
  good to know
  that's a relief
  too bad, but thanks anyway
  fair enough
  👍
  🙏
  ❤️
  have a good weekend
  see you tomorrow
  thanks, I was using the wrong formula
  the problem was my path, works now
  it didn't work at first but after a restart it's fine
  [file] works now, thanks!
  for anyone else with this error, updating fixed it
  谢谢
  gracias
  thanks a lot
  thank u
  many thanks!
  cheers
  okay!
  ok great
  alright, thanks for checking
  ah that was it
  yep that did it
  worked perfectly
  it's running now
  submitted, thank you
  I can see my grade now, thanks
  the link works now
  ohhh, I had it backwards. thanks!
  I get it now
  that clears it up
  very helpful, thank you
  crystal clear
  nice, thanks
  sweet
  cool, I'll do that tonight
  ok I'll ask my TA tomorrow
  noted
  no worries
  oh duh
  haha silly mistake, thanks
  no errors anymore
  didn't know that, thanks!
  that's what I thought, thanks for confirming
  thanks for explaining why it fails
  bummer, ok
  yay
  all set
