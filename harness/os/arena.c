#include "os/os.h"

typedef struct owned {
    gpointer value;
    GDestroyNotify destroy;
    struct owned *earlier;
} owned;

struct arena {
    owned *last;
    arena *outer;
};

/* A thread with no arena of its own uses the program's. */
static arena whole_program;
static _Thread_local arena *innermost;
static GMutex lock;

gpointer arena_own(gpointer value, GDestroyNotify destroy) {
    arena *owner = innermost ? innermost : &whole_program;
    HOLD(&lock);
    if (value)
        owner->last = g_memdup2(&(owned){value, destroy, owner->last}, sizeof(owned));
    return value;
}

/* The newest goes first, so a value may use any that was made before it as it is destroyed. */
static void destroy_all(arena *self) {
    while (self->last) {
        g_autofree owned *last = self->last;
        self->last = last->earlier;
        last->destroy(last->value);
    }
}

__attribute__((destructor)) static void end_program(void) {
    destroy_all(&whole_program);
}

arena *arena_open(void) {
    innermost = g_memdup2(&(arena){NULL, innermost}, sizeof(arena));
    return innermost;
}

void arena_close(arena *self) {
    destroy_all(self);
    innermost = self->outer;
    g_free(self);
}

char *arena_text(char *text) {
    return arena_own(text, g_free);
}

static void free_string(gpointer string) {
    g_string_free(string, true);
}

GString *new_string(const char *start) {
    return arena_own(g_string_new(start), free_string);
}

GPtrArray *new_list(void) {
    return arena_own(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GArray *new_array(size_t element_size) {
    return arena_own(g_array_new(false, true, (guint)element_size), (GDestroyNotify)g_array_unref);
}

GHashTable *new_table(void) {
    return arena_own(g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

gpointer list_next(list_cursor *cursor) {
    return cursor->next < cursor->items->len ? cursor->items->pdata[cursor->next++] : NULL;
}
