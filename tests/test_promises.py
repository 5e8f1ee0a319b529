"""Every promise on the privacy page names the tests that hold the bot to it."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]

PROMISES = {
    "shows this page": ["status_and_privacy"],
    # Besides, every test fails on any connection that leaves loopback.
    "sends data to nobody": [
        "an_unlisted_community_gets_nothing",
        "the_token_is_not_sent_to_a_file_outside_slack",
        "a_build_and_a_chart_leave_nothing_outside_and_tell_the_hub_only_what_is_wanted",
    ],
    "not stored or logged": ["what_people_type_is_neither_stored_nor_logged"],
    "Only you see a reply": [
        "a_course_has_one_private_card_however_it_is_spelled",
        "share_posts_the_card_and_its_chart",
    ],
    "a direct message": ["a_private_chart_never_reaches_the_channel"],
    "in memory for five minutes": ["last_requests_are_held_for_minutes_and_only_so_many"],
    "written to disk": ["the_last_request_is_never_stored_or_made_public_and_forget_drops_it"],
    "in memory for an hour": [
        "a_refused_submission_keeps_what_was_typed",
        "a_refused_form_is_held_for_an_hour_and_never_on_disk",
    ],
    "If you mention the bot": ["nothing_personal_is_in_the_answer"],
    "stores your user id": ["a_rating_is_kept_for_its_giver_alone"],
    "read once and not kept": ["a_comment_proposes_stars_and_is_never_kept"],
    "can see your ratings": ["nobody_else_sees_a_rating_and_no_reply_with_one_can_be_shared"],
    "by 0.1 at most": [
        "giving_changing_or_removing_one_rating_moves_a_tenth_at_most",
        "five_accounts_move_nothing_and_thirty_only_their_own_course",
    ],
    "more than five people": [
        "five_raters_reveal_nothing",
        "the_ranker_learns_who_took_a_course_then_who_liked_it_and_never_the_stars",
    ],
    "times that you ask for": ["a_plan_is_saved_for_its_owner_alone"],
    "class year and busy times": [
        "a_profile_takes_a_year_and_names_the_rest",
        "busy_times_hold_for_every_plan_and_for_what_fits",
    ],
    "only if you share it": [
        "looking_at_a_timetable_changes_nobodys_plan",
        "busy_times_hold_for_every_plan_and_for_what_fits",
    ],
    "only your own replies": ["lists_hold_only_what_this_student_can_take"],
    "A list that you share": [
        "a_shared_list_gives_away_no_rating_year_or_plan",
        "looking_at_a_timetable_changes_nobodys_plan",
    ],
    "stores a question's id": ["no_text_or_author_is_stored"],
    "reads each message": ["only_an_answer_closes_and_only_the_askers_follow_up_reopens"],
    "never opens it": ["the_list_shows_first_words_and_stores_none"],
    "first words": ["the_list_shows_first_words_and_stores_none"],
    "that staff save": ["a_saved_answer_is_offered_in_the_next_terms_channel"],
    "neither a message's text nor its author": ["students_and_other_communities_teach_nothing"],
    "until it is edited or deleted": [
        "what_was_learned_is_erased",
        "an_edit_counts_in_a_channel_that_is_no_longer_watched",
    ],
    "while the bot is down": ["a_message_changed_while_the_bot_was_down_is_unlearned"],
    "marked private": ["rows_marked_private_are_never_stored"],
    "no right to it": ["someone_who_was_staff_once_has_no_hold_on_it"],
    "the channel is then told": ["hints_are_off_at_first_and_need_the_encoder"],
    "a list of numbers": ["a_repeat_links_only_to_an_answered_question_of_its_channel"],
    "does not keep the text": ["a_repeat_links_only_to_an_answered_question_of_its_channel"],
    "when hints are turned off": ["vectors_and_links_are_erased"],
    "a weekly message": ["the_weekly_message_goes_once_to_whoever_is_still_staff"],
    "and what you enter": [
        "a_review_counts_as_a_rating_and_a_second_replaces_the_first",
        "a_reviews_stars_reach_no_model_of_ratings",
    ],
    "without your name or term": [
        "no_reply_and_no_published_table_has_an_author_or_a_term",
        "a_campus_with_only_a_catalog_gets_every_figure_from_its_students",
    ],
    "at least five new ones": [
        "figures_appear_with_the_fifth_review_and_later_ones_in_batches",
        "a_question_that_few_reviewers_answered_has_no_figure",
        "no_history_of_figures_can_be_solved_for_one_answer",
    ],
    "its whole batch": ["taking_a_review_back_withdraws_its_whole_batch"],
    "for Undo": ["undo_puts_back_what_was_there", "forget_leaves_nothing_to_undo"],
    "the daily limit": ["every_save_counts_toward_the_daily_limit_whatever_is_removed"],
    "move no official figure": ["reviews_stand_beside_official_figures_and_train_nothing"],
    "may still guess": ["a_comment_waits_for_a_moderator_and_a_batch_and_is_screened"],
    "once a moderator approves": ["a_comment_waits_for_a_moderator_and_a_batch_and_is_screened"],
    "never an author": ["moderators_see_no_author_term_or_instructor_and_no_order_of_time"],
    "who pressed it": ["a_report_returns_a_comment_to_the_queue_and_names_nobody"],
    "If moderators bar you": ["a_bar_removes_every_review_and_outlasts_forget"],
    "see who wrote what": ["reviews_are_in_backups"],
    "evaluations that your campus added": [
        "a_replacement_takes_back_a_row_and_a_comment_from_every_file"
    ],
    "counts in no average": [
        "nothing_shown_depends_on_what_a_small_class_said",
        "a_question_that_few_answered_has_no_figure",
        "no_table_that_a_model_reads_depends_on_them",
        "no_reply_and_no_export_depends_on_them",
    ],
    "published with no count": ["a_class_is_counted_by_its_responses_or_else_its_enrolment"],
    "the same letter": [
        "a_class_of_one_grade_counts_in_its_course_but_cannot_be_subtracted_from_it",
        "a_comment_keeps_only_the_class_and_term_that_five_share",
    ],
    "name or judge a person": ["people_contact_details_and_abuse_are_not_shown"],
    "erases all that the bot stores": ["forgetting_leaves_no_trace_in_the_file"],
    "fitted again at once": ["a_rating_that_is_taken_back_leaves_the_models_with_no_build"],
    "Removing the bot": [
        "removing_the_bot_erases_the_community",
        "taking_a_review_back_withdraws_its_whole_batch",
        "erase_refits_in_a_real_worker_and_publishes_no_waiting_source",
    ],
    "still under way": [
        "work_under_way_does_not_outlive_a_removal",
        "a_command_under_way_does_not_outlive_forget",
    ],
    "A backup": ["a_backup_killed_while_it_zips_leaves_nothing"],
}


def test_each_sentence_is_a_listed_promise():
    page = re.sub(r"(?m)^#.*", "", (ROOT / "docs/privacy.md").read_text(encoding="utf-8"))
    sentences = " ".join(page.split()).split(". ")
    assert [s for s in sentences if not any(words in s for words in PROMISES)] == []


def test_each_promise_has_its_tests():
    written = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    named = [name for names in PROMISES.values() for name in names]
    assert [name for name in named if f"def test_{name}(" not in written] == []
