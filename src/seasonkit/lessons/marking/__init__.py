"""What a teacher sees of a lesson's answers, and what she makes of them.

submission  one student's answers to one lesson, from a file that she handed in or from a class
remark      the teacher's comment and level, on one answer or on the whole lesson
markbook    a lesson's submissions and remarks: students by questions, marked afresh
report      her notebook as it stood, and `rubric`, what it is marked against
pile        the files that a teacher has opened, and her remarks on them
spread      how the class answered one question, as bars
exhibit     what she puts on the big screen, with no names
"""
