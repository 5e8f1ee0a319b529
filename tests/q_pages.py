"""Invented Q report pages and summary rows, in the published layouts."""

SUMMARY_HEADER = (
    "course_code,course_title,course_teacher,link,fas_code,num_responded,num_students,"
    "course_score_mean,lecturer_score_mean,workload_score_mean,workload_score_stdev,"
    "rec_score_mean,rec_score_stdev,sentiment_score_mean,gem_probability_mean,best_comment\n"
)


def summary_row(code, key, teacher="Rook", title="Knots", hours=6.5, rating=4.1, polarity=0.5):
    return (
        f"{code},{title} {key.rpartition('-')[2]},{teacher},https://q.example/?key=REPORTKEY,{key},"
        f"20,25,{rating},4.4,{hours},2.0,3.9,0.8,{polarity},0,The very best comment\n"
    )


def _block(question, *tables):
    rows = (
        "".join("<tr>" + "".join(f"<td> {cell} </td>" for cell in row) + "</tr>" for row in table)
        for table in tables
    )
    body = "".join(f"<table>{table}</table>" for table in rows)
    return f'<div class="report-block"><h3><span>{question}</span></h3>{body}</div>'


def _statistics(mean, sd):
    return [
        ("Statistics", "Value"),
        ("Response Count", 18),
        ("Mean", mean),
        ("Mode", "4, 6"),
        ("Standard Deviation", sd),
    ]


def page(
    codes="ROPE 10",
    title="Knots",
    teacher="Ana Rook",
    term="Spring 2022",
    section="001",
    hours="6.50",
    hours_sd="2.00",
    teacher_rating="4.40",
    comments=("A well–run class.", "Fun."),
    empty=False,
):
    listings = "&amp;#44;".join(f"FAS-{code}-{title} {section}" for code in codes.split(", "))
    if ", " in codes:
        listings = f"{codes.replace(', ', ' - ')}({listings})"
    link = f"Feedback for {codes}  -  {teacher} &lt;br> (click titles)-{listings}  ({teacher})"
    options = [("Options", "Score", "Count", "Percentage"), ("Agree", 5, 9, "50%")]
    said = "".join(f"<tr><td>{comment}</td></tr>" for comment in comments)
    blocks = [
        _block(
            "Course Response Rate", [("Raters", "Students"), ("Responded", 20), ("Invited", 25)]
        ),
        _block(
            "Course General Questions",
            [
                ("", "Count", "Course Mean", "FAS Mean"),
                ("Evaluate the course overall.", 19, 4.1, 4.2),
            ],
        ),
        _block(
            "General Instructor Questions",
            [
                ("", "Count", "Instructor Mean"),
                ("Evaluate your Instructor overall.", 17, teacher_rating),
            ],
        ),
        _block("How many hours per week did you spend?", _statistics(hours, hours_sd)),
        _block("In this course, most students listen.", options, _statistics("1.11", "0.1")),
        _block(
            "How strongly would you recommend this course?", options, _statistics("3.90", "0.80")
        ),
        _block("In this course, I feel comfortable.", options, _statistics("2.22", "0.2")),
        '<div class="report-block"><h4>What would you like to tell future students?</h4>'
        f"<table><tr><th>Comments</th></tr>{said}</table></div>",
    ]
    return f"""<!DOCTYPE html><html><head><meta charset="UTF-8">
        <script>var token = "SIGNINTOKEN";</script></head><body><input value="SIGNINTOKEN">
        <div class="TOC"><h2>Table of Contents for {term} Term Report</h2>
        <ul><li><a title="{link}">Feedback</a></li></ul></div>
        {"".join(blocks[:1] if empty else blocks)}</body></html>"""
