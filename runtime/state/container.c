#include "state/container.h"

#include "state/legacy.h"
#include "wend/snapshot.h"

#include <string.h>

enum { WORD = 8 };
static const char MAGIC[WORD] = {'w', 'e', 'n', 'd', 's', 'n', 'a', 'p'};

typedef struct file_head {
    char magic[WORD];
    uint64_t version, size;
} file_head;

typedef struct section_head {
    char name[24];
    uint64_t size;
} section_head;

static size_t padded(size_t size) { return (size + WORD - 1) / WORD * WORD; }

// In pieces: for more, memcpy takes x86's string instruction, which is half as fast unless both ends are aligned alike.
void wd_copy(void *to, const void *from, size_t size)
{
    enum { PIECE = 128 };
    size_t done = 0;
    for (; size - done >= PIECE; done += PIECE) memcpy((char *)to + done, (const char *)from + done, PIECE);
    if (done < size) memcpy((char *)to + done, (const char *)from + done, size - done);
}

char *wd_make_room(wd_writer *writer, size_t size)
{
    writer->size += size;
    return writer->size > writer->capacity ? NULL : writer->bytes + writer->size - size;
}

void wd_put(wd_writer *writer, const void *data, size_t size)
{
    char *room = wd_make_room(writer, size);
    if (room) memcpy(room, data, size);
}

wd_writer wd_begin_snapshot(void *buffer, size_t capacity)
{
    return (wd_writer){buffer, capacity, sizeof(file_head), 0};
}

char *wd_section_start(const wd_writer *writer) { return writer->bytes + writer->section + sizeof(section_head); }

void wd_end_section(wd_writer *writer)
{
    wd_put(writer, &(uint64_t){0}, padded(writer->size) - writer->size);
    if (writer->section == 0 || writer->size > writer->capacity) return;
    uint64_t size = writer->size - writer->section - sizeof(section_head);
    memcpy(writer->bytes + writer->section + offsetof(section_head, size), &size, sizeof size);
}

void wd_begin_section(wd_writer *writer, const char *name)
{
    wd_end_section(writer);
    writer->section = writer->size;
    section_head head = {.size = 0};
    for (size_t i = 0; i < sizeof head.name && name[i]; i++) head.name[i] = name[i];
    wd_put(writer, &head, sizeof head);
}

// The checksum is last because LuaJIT files a string under a few of its bytes, the last among them. If those were alike
// in all snapshots of a world, it would fall back on hashing every byte, which takes longer than making the snapshot.
wend_status wd_end_snapshot(wd_writer *writer, wd_checksum_kernel *stir)
{
    wd_end_section(writer);
    char *checksum = wd_make_room(writer, WORD);
    if (!checksum) return WEND_SMALL_BUFFER;
    file_head head = {.version = WEND_SNAPSHOT_VERSION, .size = writer->size};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(writer->bytes, &head, sizeof head);
    memcpy(checksum, &(uint64_t){wd_checksum(stir, writer->bytes, writer->size - WORD)}, WORD);
    return WEND_OK;
}

const char *wd_take(wd_reader *reader, uint64_t count, size_t item_size)
{
    if (!reader->at || count > reader->left / item_size) return NULL;
    const char *part = reader->at;
    size_t size = padded((size_t)count * item_size); // It fits, because `left` is whole words.
    reader->at += size;
    reader->left -= size;
    return part;
}

wend_status wd_get(wd_reader *reader, void *out, size_t size)
{
    const char *part = wd_take(reader, size, 1);
    if (part) memcpy(out, part, size);
    return wd_sound_if(part != NULL);
}

static wd_reader next_section(wd_reader *sections, section_head *head)
{
    if (wd_get(sections, head, sizeof *head) != WEND_OK || head->size % WORD != 0) return (wd_reader){NULL, 0};
    return (wd_reader){wd_take(sections, head->size, 1), (size_t)head->size};
}

wend_status wd_open_snapshot(const void *snapshot, size_t size, wd_checksum_kernel *stir, wd_reader *sections,
                             uint64_t *version)
{
    file_head head;
    if (size == 0 || memcmp(snapshot, MAGIC, size < WORD ? size : WORD) != 0) return WEND_NOT_A_SNAPSHOT;
    if (size < sizeof head + WORD) return WEND_CUT_SNAPSHOT;
    memcpy(&head, snapshot, sizeof head);
    if (head.version > WEND_SNAPSHOT_VERSION) return WEND_NEWER_SNAPSHOT;
    if (head.version == 0) return WEND_NOT_A_SNAPSHOT;
    if (head.size > size) return WEND_CUT_SNAPSHOT;
    if (head.size != size || size % WORD != 0) return WEND_DAMAGED_SNAPSHOT;
    *sections = (wd_reader){(const char *)snapshot + sizeof head, size - sizeof head - WORD};
    if (head.version == 1
            ? !wd_open_first_format(sections)
            : memcmp(sections->at + sections->left, &(uint64_t){wd_checksum(stir, snapshot, size - WORD)}, WORD) != 0)
        return WEND_DAMAGED_SNAPSHOT;
    *version = head.version;
    section_head section;
    for (wd_reader rest = *sections; rest.left > 0;) WD_REQUIRE(next_section(&rest, &section).at != NULL);
    return WEND_OK;
}

wd_reader wd_find_section(wd_reader sections, const char *name)
{
    while (sections.left > 0) {
        section_head head;
        wd_reader section = next_section(&sections, &head);
        if (!section.at) break;
        if (strncmp(head.name, name, sizeof head.name) == 0) return section;
    }
    return (wd_reader){NULL, 0};
}
