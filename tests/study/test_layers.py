from tests.forms import QUESTIONS, load_forms


def test_the_board_keeps_the_size_back_until_it_is_answered(visitor, tmp_path):
    load_forms(tmp_path, size=QUESTIONS["size"])
    asked = visitor.get("/questions/size/").text
    assert '"card-size">4/4<' in asked
    assert '"card-size">1/1<' not in asked
    assert 'class="layers"' not in asked
    answered = visitor.answer("size", "2/2").text
    assert '"card-size">4/4<' not in answered
    assert answered.count('<table class="layers">') == 5  # the ruling's, and each permanent's
