/* Bodies that pull on each other, with vectors of doubles passed by value. */
int printf(const char *, ...);

typedef struct {
    double x, y, z;
} vector;

static struct body {
    vector position, velocity;
    double mass;
} bodies[8];

static vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vector times(vector a, double k) { return (vector){a.x * k, a.y * k, a.z * k}; }
static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static double root(double x) {
    double guess = (1 + x) / 2;
    for (int step = 0; step < 6; step++) guess = (guess + x / guess) / 2;
    return guess;
}

static void advance(int count, double dt) {
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            struct body *a = &bodies[i], *b = &bodies[j];
            vector apart = plus(a->position, times(b->position, -1));
            double square = dot(apart, apart) + 0.01, pull = dt / (square * root(square));
            a->velocity = plus(a->velocity, times(apart, -b->mass * pull));
            b->velocity = plus(b->velocity, times(apart, a->mass * pull));
        }
    for (int i = 0; i < count; i++)
        bodies[i].position = plus(bodies[i].position, times(bodies[i].velocity, dt));
}

int main(void) {
    for (int i = 0; i < 8; i++)
        bodies[i] = (struct body){{i & 1, i >> 1 & 1, i >> 2}, {0.1 * i, 0, -0.2}, 1 + 0.5 * i};
    for (int step = 0; step < 300; step++) advance(8, 0.001);
    printf("%u\n", (unsigned)(1e6 * dot(bodies[3].position, bodies[3].position)));
    return 0;
}
