// Stands in for uthash, which LeetCode supplies, where it is not installed. It has the usual
// macros, and assumes that every item of a table has its handle at the same offset.
#ifndef UTHASH_H
#define UTHASH_H
#include <stdlib.h>
#include <string.h>

typedef struct UT_hash_handle {
    void *prev, *next; // Items, in the order in which they were added.
    struct rowgames_table *table;
    struct UT_hash_handle *chain;
    const void *key;
    size_t keylen, hash;
} UT_hash_handle;

struct rowgames_table {
    UT_hash_handle **buckets;
    size_t size, count, offset;
    void *last;
};

#define ROWGAMES_HANDLE(table, item) ((UT_hash_handle *)((char *)(item) + (table)->offset))

// FNV-1a.
static size_t rowgames_hash(const void *key, size_t length) {
    unsigned long long hash = 14695981039346656037ULL;
    for (size_t i = 0; i < length; i++) hash = (hash ^ ((const unsigned char *)key)[i]) * 1099511628211ULL;
    return hash ^ hash >> 32;
}

static UT_hash_handle **rowgames_bucket(struct rowgames_table *table, size_t hash) {
    return &table->buckets[hash & (table->size - 1)];
}

static void *rowgames_find(struct rowgames_table *table, const void *key, size_t length) {
    UT_hash_handle *own = table ? *rowgames_bucket(table, rowgames_hash(key, length)) : NULL;
    while (own && (own->keylen != length || memcmp(own->key, key, length))) own = own->chain;
    return own ? (char *)own - table->offset : NULL;
}

static void rowgames_link(struct rowgames_table *table, UT_hash_handle *own) {
    UT_hash_handle **bucket = rowgames_bucket(table, own->hash);
    own->chain = *bucket;
    *bucket = own;
}

static void rowgames_add(struct rowgames_table *table, void *item, UT_hash_handle *own, const void *key, size_t length) {
    if (!table) table = calloc(1, sizeof *table);
    table->offset = (char *)own - (char *)item;
    if (table->count++ == table->size) {
        free(table->buckets);
        table->size = table->size ? 2 * table->size : 16;
        table->buckets = calloc(table->size, sizeof *table->buckets);
        for (void *old = table->last; old; old = ROWGAMES_HANDLE(table, old)->prev)
            rowgames_link(table, ROWGAMES_HANDLE(table, old));
    }
    *own = (UT_hash_handle){table->last, NULL, table, NULL, key, length, rowgames_hash(key, length)};
    if (table->last) ROWGAMES_HANDLE(table, table->last)->next = item;
    table->last = item;
    rowgames_link(table, own);
}

static void rowgames_free(struct rowgames_table *table) {
    if (table) free(table->buckets);
    free(table);
}

// Gives the table's first item.
static void *rowgames_delete(void *first, UT_hash_handle *own) {
    struct rowgames_table *table = own->table;
    UT_hash_handle **link = rowgames_bucket(table, own->hash);
    while (*link != own) link = &(*link)->chain;
    *link = own->chain;
    *(own->prev ? &ROWGAMES_HANDLE(table, own->prev)->next : &first) = own->next;
    *(own->next ? &ROWGAMES_HANDLE(table, own->next)->prev : &table->last) = own->prev;
    if (--table->count == 0) rowgames_free(table);
    return first;
}

#define ROWGAMES_TABLE(hh, head) ((head) ? (head)->hh.table : NULL)
#define HASH_FIND(hh, head, key, length, out) ((out) = rowgames_find(ROWGAMES_TABLE(hh, head), key, length))
#define HASH_ADD_KEYPTR(hh, head, key, length, item) \
    (rowgames_add(ROWGAMES_TABLE(hh, head), item, &(item)->hh, key, length), (head) = (head) ? (head) : (item))
#define HASH_ADD(hh, head, field, length, item) HASH_ADD_KEYPTR(hh, head, &(item)->field, length, item)
#define HASH_DELETE(hh, head, item) ((head) = rowgames_delete(head, &(item)->hh))
#define HASH_CLEAR(hh, head) (rowgames_free(ROWGAMES_TABLE(hh, head)), (head) = NULL)
#define HASH_CNT(hh, head) ((head) ? (unsigned)(head)->hh.table->count : 0)
#define HASH_ITER(hh, head, item, after) for ((item) = (head); (item) && ((after) = (item)->hh.next, 1); (item) = (after))

#define HASH_FIND_INT(head, key, out) HASH_FIND(hh, head, key, sizeof(int), out)
#define HASH_FIND_PTR(head, key, out) HASH_FIND(hh, head, key, sizeof(void *), out)
#define HASH_FIND_STR(head, key, out) HASH_FIND(hh, head, key, strlen(key), out)
#define HASH_ADD_INT(head, field, item) HASH_ADD(hh, head, field, sizeof(int), item)
#define HASH_ADD_PTR(head, field, item) HASH_ADD(hh, head, field, sizeof(void *), item)
#define HASH_ADD_STR(head, field, item) HASH_ADD_KEYPTR(hh, head, (item)->field, strlen((item)->field), item)
#define HASH_DEL(head, item) HASH_DELETE(hh, head, item)
#define HASH_COUNT(head) HASH_CNT(hh, head)
#endif
