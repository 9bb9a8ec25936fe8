/* An AVL tree: insertions, look-ups and a walk with a callback. */
int printf(const char *, ...);

struct node {
    struct node *left, *right;
    unsigned key;
    int height;
};

static struct node pool[8000];
static int used;

static int height(const struct node *node) { return node ? node->height : 0; }

static struct node *measure(struct node *node) {
    int left = height(node->left), right = height(node->right);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static struct node *turn_right(struct node *node) {
    struct node *top = node->left;
    node->left = top->right;
    top->right = measure(node);
    return measure(top);
}

static struct node *turn_left(struct node *node) {
    struct node *top = node->right;
    node->right = top->left;
    top->left = measure(node);
    return measure(top);
}

static struct node *insert(struct node *node, unsigned key) {
    if (!node) {
        pool[used] = (struct node){0, 0, key, 1};
        return &pool[used++];
    }
    if (key < node->key) node->left = insert(node->left, key);
    else if (key > node->key) node->right = insert(node->right, key);
    int lean = height(node->left) - height(node->right);
    if (lean > 1) {
        if (key > node->left->key) node->left = turn_left(node->left);
        return turn_right(node);
    }
    if (lean < -1) {
        if (key < node->right->key) node->right = turn_right(node->right);
        return turn_left(node);
    }
    return measure(node);
}

static int contains(const struct node *node, unsigned key) {
    while (node && node->key != key) node = key < node->key ? node->left : node->right;
    return node != 0;
}

static void walk(const struct node *node, void (*visit)(unsigned, unsigned *), unsigned *total) {
    if (!node) return;
    walk(node->left, visit, total);
    visit(node->key, total);
    walk(node->right, visit, total);
}

static void fold(unsigned key, unsigned *total) { *total = *total * 33 ^ key; }

int main(void) {
    struct node *root = 0;
    unsigned total = 0;
    for (unsigned i = 0; i < 8000; i++) root = insert(root, i * 2654435761u >> 17);
    for (unsigned i = 0; i < 20000; i++) total += contains(root, i);
    walk(root, fold, &total);
    printf("%u\n", total);
    return 0;
}
