# Sample solution, ID 1000003: the outcome of a grid of any size.


def ttt_check(game):
    n = len(game)
    sums = [sum(row) for row in game]
    sums += [sum(row[i] for row in game) for i in range(n)]
    sums += [sum(game[i][i] for i in range(n)), sum(game[i][-1 - i] for i in range(n))]
    if -n in sums:
        return "Crosses"
    if n in sums:
        return "Noughts"
    return "Draw"


def test_ttt_check():
    assert ttt_check([[-1, -1, -1], [1, 1, 0], [0, 0, 0]]) == "Crosses"
