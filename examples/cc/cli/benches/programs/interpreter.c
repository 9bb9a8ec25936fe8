/* A stack machine that adds up the lengths of Collatz sequences. */
int printf(const char *, ...);

enum { PUSH, GET, SET, ADD, MUL, AND, HALVE, LESS, JUMP, JUMP_IF_ZERO, HALT };

struct machine {
    int stack[16], variables[4];
    const short *code;
};

static const short collatz[] = {
    /*  0 */ GET, 0, SET, 1,
    /*  4 */ PUSH, 1, GET, 1, LESS, JUMP_IF_ZERO, 44,
    /* 11 */ GET, 2, PUSH, 1, ADD, SET, 2,
    /* 18 */ GET, 1, GET, 1, PUSH, 1, AND, JUMP_IF_ZERO, 39,
    /* 27 */ PUSH, 3, MUL, PUSH, 1, ADD, SET, 1, JUMP, 4, HALT, HALT,
    /* 39 */ HALVE, SET, 1, JUMP, 4,
    /* 44 */ HALT,
};

void run(struct machine *m) {
    int *top = m->stack, pc = 0;
    for (;;) {
        switch (m->code[pc++]) {
        case PUSH: *top++ = m->code[pc++]; break;
        case GET: *top++ = m->variables[m->code[pc++]]; break;
        case SET: m->variables[m->code[pc++]] = *--top; break;
        case ADD: top--; top[-1] += top[0]; break;
        case MUL: top--; top[-1] *= top[0]; break;
        case AND: top--; top[-1] &= top[0]; break;
        case HALVE: top[-1] >>= 1; break;
        case LESS: top--; top[-1] = top[-1] < top[0]; break;
        case JUMP: pc = m->code[pc]; break;
        case JUMP_IF_ZERO: pc = *--top ? pc + 1 : m->code[pc]; break;
        case HALT: return;
        }
    }
}

int main(void) {
    struct machine m = {.code = collatz};
    for (int start = 1; start < 600; start++) {
        m.variables[0] = start;
        run(&m);
    }
    printf("%u\n", m.variables[2]);
    return 0;
}
