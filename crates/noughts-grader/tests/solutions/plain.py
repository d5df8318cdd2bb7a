# Sample solution, ID 1000001: a level word, then row and column together, from 0.
import random

EMPTY = "-"
LINES = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
for i in range(3):
    LINES.append([(i, 0), (i, 1), (i, 2)])
    LINES.append([(0, i), (1, i), (2, i)])


def init_board():
    return [[EMPTY] * 3 for _ in range(3)]


def print_board(board):
    print("-" * 13)
    for row in board:
        print("| " + " | ".join(row) + " |")
        print("-" * 13)


def is_filled(board):
    return all(EMPTY not in row for row in board)


def count(board, line, mark):
    return [board[r][c] for r, c in line].count(mark)


def player_won(board):
    if any(count(board, line, "X") == 3 for line in LINES):
        print("Congrats!! You win!")
        return True
    if any(count(board, line, "O") == 3 for line in LINES):
        print("I win! Nice try!")
        return True
    return False


def update_board(board, row, col, player):
    if not (0 <= row < 3 and 0 <= col < 3):
        return False
    if board[row][col] != EMPTY:
        return False
    board[row][col] = player
    return True


def next_move(board, level):
    empty = [(r, c) for r in range(3) for c in range(3) if board[r][c] == EMPTY]
    if level == "hard":
        for mark, wanted in [("O", 2), ("X", 2), ("O", 1)]:
            lines = [line for line in LINES if count(board, line, mark) == wanted]
            cells = [cell for line in lines for cell in line if cell in empty]
            if cells:
                return random.choice(cells)
    return random.choice(empty)


def play():
    board = init_board()
    level = input("Level (easy or hard): ")
    while True:
        print_board(board)
        row, col = map(int, input("Row and column: ").split())
        if not update_board(board, row, col, "X"):
            print("You cannot go there.")
            continue
        if player_won(board):
            break
        if is_filled(board):
            print("It's a tie")
            break
        update_board(board, *next_move(board, level), "O")
        if player_won(board):
            break


play()
