/* A readers-writer lock. A static one starts as UNLOCKED, and any other with init_lock(). */
#ifndef HONE_LAYER_SUPPORT_LOCK_H
#define HONE_LAYER_SUPPORT_LOCK_H

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef SRWLOCK Lock;
#define UNLOCKED SRWLOCK_INIT

static inline void init_lock(Lock *lock) { InitializeSRWLock(lock); }
static inline void destroy_lock(Lock *lock) { (void)lock; }
static inline void take_lock(Lock *lock) { AcquireSRWLockExclusive(lock); }
static inline void drop_lock(Lock *lock) { ReleaseSRWLockExclusive(lock); }
static inline void take_shared_lock(Lock *lock) { AcquireSRWLockShared(lock); }
static inline void drop_shared_lock(Lock *lock) { ReleaseSRWLockShared(lock); }
#else
#include <pthread.h>

typedef pthread_rwlock_t Lock;
#define UNLOCKED PTHREAD_RWLOCK_INITIALIZER

static inline void init_lock(Lock *lock) { pthread_rwlock_init(lock, NULL); }
static inline void destroy_lock(Lock *lock) { pthread_rwlock_destroy(lock); }
static inline void take_lock(Lock *lock) { pthread_rwlock_wrlock(lock); }
static inline void drop_lock(Lock *lock) { pthread_rwlock_unlock(lock); }
static inline void take_shared_lock(Lock *lock) { pthread_rwlock_rdlock(lock); }
static inline void drop_shared_lock(Lock *lock) { pthread_rwlock_unlock(lock); }
#endif

#endif
