from django.utils.translation import gettext_lazy as _

from games.catalogue.lessons.script import Lesson, Step

LESSON = Lesson(
    hands=(
        "6-2 1-0 6-1 6-6 0-0 5-5 2-0",
        "5-1 2-2 4-0 3-1 4-2 4-4 2-1",
        "1-1 3-3 6-3 5-2 4-3 6-0 6-4",
        "3-0 5-3 6-5 4-1 5-0 5-4 3-2",
    ),
    steps=(
        Step(
            _(
                "You and the player opposite are one side. The highest double leads, so tap "
                "your 6-6."
            ),
            "6-6 pass 6-4@right 4-1@right",
        ),
        Step(
            _(
                "The next player passed, so they have no 6. Make both ends 6: tap your 6-1, and "
                "then end %(letter)s."
            ),
            "6-1@right pass 6-0@left 3-0@left",
        ),
        Step(
            _(
                "They had to pass again. Each circle shows the number that its end needs, so "
                "play your 6-2."
            ),
            "6-2@right 4-2@right 4-3@right 5-3@right",
        ),
        Step(
            _(
                "If your side loses, the pips that it holds score for the other. Shed the heavy "
                "5-5."
            ),
            "5-5@right 3-1@left 1-1@left 6-5@right",
        ),
        Step(
            _("Only your 1-0 fits, and whoever can play must."),
            "1-0@left 4-0@left 6-3@right 5-4@left",
        ),
        Step(
            _("You have no 5 and no 3. Nobody draws in Partners, so press Pass."),
            "pass 5-1@left 3-3@right 3-2@right",
        ),
        Step(
            _(
                "Your partner has one tile left, and your side wins if either of you goes out. "
                "Play the 2-0."
            ),
            "2-0@right 2-1@left 5-2@left",
        ),
    ),
    closing=_(
        "That is one round of Classic Partners. Other styles count the points in their own ways."
    ),
)
