"""Sample solution, ID 1000002: the rules, with the stricter reading of hard's third rule."""

import secrets
from itertools import product

CELLS = list(product(range(3), repeat=2))
LINES = [
    CELLS[start::step][:3]
    for start, step in ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2))
]
MESSAGES = {"X": "Congrats!! You win!", "O": "I win! Nice try!"}


def spell(board, line):
    return "".join(sorted(board[row][col] for row, col in line))


def init_board():
    return [list("---"), list("---"), list("---")]


def print_board(board):
    rule = "-------------\n"
    print(rule + "".join("| {} | {} | {} |\n".format(*row) + rule for row in board), end="")


def is_filled(board):
    return "-" not in board[0] + board[1] + board[2]


def player_won(board):
    words = {spell(board, line) for line in LINES}
    for mark, message in MESSAGES.items():
        if mark * 3 in words:
            print(message)
            return True
    return False


def update_board(board, row, col, player):
    if (row, col) not in CELLS or board[row][col] != "-":
        print("Not there!")
        return False
    board[row][col] = player
    return True


def next_move(board, level):
    free = {(row, col) for row, col in CELLS if board[row][col] == "-"}
    for word in ("-OO", "-XX", "--O") if level == "hard" else ():
        if found := {cell for line in LINES if spell(board, line) == word for cell in line} & free:
            return secrets.choice(list(found))
    return secrets.choice(list(free))
