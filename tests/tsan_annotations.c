/* GLib's locks are futexes, which TSan cannot see. The program under TSan is linked with these
 * wrappers, which tell it what each call orders. */
#include <glib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): TSan's names, and those of the linker's --wrap. */
void __tsan_acquire(void *address);
void __tsan_release(void *address);

__typeof__(g_mutex_lock) __real_g_mutex_lock, __wrap_g_mutex_lock;
__typeof__(g_mutex_unlock) __real_g_mutex_unlock, __wrap_g_mutex_unlock;
__typeof__(g_thread_pool_new) __real_g_thread_pool_new, __wrap_g_thread_pool_new;
__typeof__(g_thread_pool_push) __real_g_thread_pool_push, __wrap_g_thread_pool_push;
__typeof__(g_thread_pool_free) __real_g_thread_pool_free, __wrap_g_thread_pool_free;

void __wrap_g_mutex_lock(GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

/* The harness has one pool at a time. */
static _Atomic(GFunc) pool_task;

static void run_task(gpointer data, gpointer context) {
    __tsan_acquire(data);
    pool_task(data, context);
    __tsan_release(&pool_task);
}

GThreadPool *__wrap_g_thread_pool_new(GFunc task, gpointer context, gint threads,
                                      gboolean exclusive, GError **error) {
    pool_task = task;
    return __real_g_thread_pool_new(run_task, context, threads, exclusive, error);
}

gboolean __wrap_g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
    __tsan_release(data);
    return __real_g_thread_pool_push(pool, data, error);
}

void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean at_once, gboolean waits) {
    __real_g_thread_pool_free(pool, at_once, waits);
    __tsan_acquire(&pool_task);
}
/* NOLINTEND(bugprone-reserved-identifier) */
