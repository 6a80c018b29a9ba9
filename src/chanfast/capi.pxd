# cython: language_level=3
# The C interface for Cython. chanfast.h, in chanfast.get_include(), says what each name means.
#
# The functions are found when your module is imported, so there is nothing to link. The import
# fails if the installed chanfast lacks one of them or has it with another signature.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

cdef extern from "chanfast.h":
    enum:
        CHANFAST_INTERFACE
        CHANFAST_OK, CHANFAST_BAD_CARD, CHANFAST_BAD_COUNT, CHANFAST_TOO_MANY_COPIES
        CHANFAST_WRONG_SIZE, CHANFAST_BAD_MELD, CHANFAST_BAD_ARGUMENT, CHANFAST_CONTRADICTION
        CHANFAST_WRONG_TYPE, CHANFAST_MALFORMED, CHANFAST_UNKNOWN_WORD, CHANFAST_AMBIGUOUS
        CHANFAST_TOO_LARGE, CHANFAST_BAD_RULES, CHANFAST_INVALID_CALL, CHANFAST_ILLEGAL_MOVE
        CHANFAST_OUT_OF_TURN, CHANFAST_STALE_PROMPT, CHANFAST_ROUND_OVER, CHANFAST_FAULT
        CHANFAST_BAD_RECORD, CHANFAST_NEWER_FORMAT, CHANFAST_BAD_FILE, CHANFAST_BUFFER_TOO_SMALL
        CHANFAST_OUT_OF_MEMORY, CHANFAST_INTERNAL
        CHANFAST_KINDS, CHANFAST_DECK_SIZE, CHANFAST_NO_CARD
        CHANFAST_MELD_CHAN, CHANFAST_MELD_CA, CHANFAST_MELD_CHIU
        CHANFAST_SOURCE_DEALT, CHANFAST_SOURCE_OWN_DRAW, CHANFAST_SOURCE_OTHER_DRAW
        CHANFAST_SOURCE_DISCARD, CHANFAST_SOURCE_RETURNED
        CHANFAST_CUOC_XUONG, CHANFAST_CUOC_THONG, CHANFAST_CUOC_CHI, CHANFAST_CUOC_THIEN_U
        CHANFAST_CUOC_DIA_U, CHANFAST_CUOC_CHIU_U, CHANFAST_CUOC_U_BON, CHANFAST_CUOC_BACH_THU
        CHANFAST_CUOC_BACH_THU_CHI, CHANFAST_CUOC_THAP_THANH, CHANFAST_CUOC_BACH_DINH
        CHANFAST_CUOC_TAM_DO, CHANFAST_CUOC_KINH_TU_CHI, CHANFAST_CUOC_LEO, CHANFAST_CUOC_TOM
        CHANFAST_CUOC_THIEN_KHAI, CHANFAST_CUOC_CHIU, CHANFAST_CUOC_BON, CHANFAST_CUOC_PHA_THIEN
        CHANFAST_CUOC_HOA_ROI, CHANFAST_CUOC_CA_LOI, CHANFAST_CUOC_NHA_LAU, CHANFAST_CUOC_NGU_ONG
        CHANFAST_CUOC_CA_NHAY, CHANFAST_CUOC_CUOC_DAT
        CHANFAST_MOVE_DISCARD, CHANFAST_MOVE_EAT, CHANFAST_MOVE_DRAW, CHANFAST_MOVE_PASS
        CHANFAST_MOVE_WIN, CHANFAST_MOVE_CHIU, CHANFAST_MOVE_SKIP, CHANFAST_MOVE_CALL
        CHANFAST_STYLE_SHORT, CHANFAST_STYLE_VI, CHANFAST_STYLE_ZH
        CHANFAST_NONE
        CHANFAST_NO_DISTANCE
        CHANFAST_KEY_STATUS, CHANFAST_KEY_SOURCE, CHANFAST_KEY_CUOC, CHANFAST_KEY_FAULT
        CHANFAST_BOT_RANDOM, CHANFAST_BOT_GREEDY, CHANFAST_BOT_SEARCH

    ctypedef struct chanfast_rules
    ctypedef struct chanfast_packed
    ctypedef struct chanfast_table
    ctypedef struct chanfast_match
    ctypedef struct chanfast_bot

    ctypedef struct chanfast_error:
        int32_t status
        int32_t fault
        int64_t row
        int64_t position
        char message[488]

    ctypedef struct chanfast_hand:
        uint8_t counts[25]
        uint8_t melds[10]

    ctypedef struct chanfast_groups:
        uint32_t chan
        uint32_t second_chan
        uint32_t ca
        uint32_t ba_dau
        uint32_t que

    ctypedef struct chanfast_occasion:
        uint8_t card
        uint8_t source
        uint8_t thong
        uint8_t dia_u
        uint8_t pha_thien
        uint8_t reserved[3]

    ctypedef struct chanfast_call:
        uint8_t cuoc[48]

    ctypedef struct chanfast_score:
        int32_t win
        int32_t base
        int32_t ga
        int32_t total
        chanfast_call call

    ctypedef struct chanfast_batch:
        int64_t rows
        const uint8_t* cards
        int64_t card_columns
        const uint8_t* melds
        int64_t meld_columns
        const chanfast_packed* packed

    ctypedef struct chanfast_move:
        int32_t code
        chanfast_call call


cdef int32_t chanfast_interface() noexcept nogil
cdef const char* chanfast_version() noexcept nogil
cdef int32_t chanfast_key(
    int32_t kind, int32_t code, char* text, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil

cdef int32_t chanfast_rules_load(
    const char* json, chanfast_rules** rules, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_rules_save(
    const chanfast_rules* rules, char* json, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef void chanfast_rules_free(chanfast_rules* rules) noexcept nogil

cdef int32_t chanfast_cards_parse(
    const char* text, uint8_t* cards, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_cards_format(
    const uint8_t* cards, int64_t count, int32_t style, char* text, int64_t capacity,
    int64_t* needed, chanfast_error* error) noexcept nogil

cdef int32_t chanfast_hand_parse(
    const char* text, chanfast_hand* hand, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_format(
    const chanfast_hand* hand, int32_t style, char* text, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_is_win(
    const chanfast_hand* hand, uint8_t* win, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_distance(
    const chanfast_hand* hand, uint8_t* distance, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_waits(
    const chanfast_hand* hand, const chanfast_rules* rules, uint32_t* cards,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_improving(
    const chanfast_hand* hand, uint32_t* cards, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_decompose(
    const chanfast_hand* hand, chanfast_groups* groups, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_hand_score(
    const chanfast_hand* hand, const chanfast_occasion* occasion, const chanfast_rules* rules,
    chanfast_score* score, chanfast_error* error) noexcept nogil

cdef int32_t chanfast_call_parse(
    const char* text, const chanfast_rules* rules, chanfast_call* call,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_call_format(
    const chanfast_call* call, int32_t style, char* text, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_call_score(
    const chanfast_call* call, const chanfast_rules* rules, chanfast_score* score,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_call_is_right(
    const chanfast_call* call, const chanfast_call* held, const chanfast_rules* rules,
    uint8_t* right, chanfast_error* error) noexcept nogil

cdef int32_t chanfast_batch_is_win(
    const chanfast_batch* batch, int32_t threads, uint8_t* win,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_distance(
    const chanfast_batch* batch, int32_t threads, uint8_t* distance,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_waits(
    const chanfast_batch* batch, const chanfast_rules* rules, int32_t threads, uint32_t* cards,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_decompose(
    const chanfast_batch* batch, int32_t threads, uint32_t* chan, uint32_t* second_chan,
    uint32_t* ca, uint32_t* ba_dau, uint32_t* que, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_score(
    const chanfast_batch* batch, const chanfast_occasion* occasions, int64_t occasion_count,
    const chanfast_rules* rules, int32_t threads, uint8_t* win, int32_t* base, int32_t* ga,
    int32_t* total, chanfast_call* calls, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_validate(
    const chanfast_batch* batch, int32_t size, int32_t threads, uint8_t* statuses,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_batch_pack(
    const chanfast_batch* batch, int32_t threads, chanfast_packed** packed,
    chanfast_error* error) noexcept nogil
cdef void chanfast_packed_free(chanfast_packed* packed) noexcept nogil
cdef int32_t chanfast_batch_deal(
    int64_t rows, int32_t size, uint64_t seed, int32_t threads, uint8_t* cards,
    chanfast_error* error) noexcept nogil

cdef int32_t chanfast_move_parse(
    const char* text, chanfast_move* move, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_move_format(
    const chanfast_move* move, char* text, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil

cdef int32_t chanfast_table_new(
    const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck, int32_t dealer,
    int32_t thong, chanfast_table** table, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_load(
    const char* json, chanfast_table** table, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_save(
    const chanfast_table* table, char* json, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef void chanfast_table_free(chanfast_table* table) noexcept nogil
cdef int32_t chanfast_table_rules(
    const chanfast_table* table, chanfast_rules** rules, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_hand(
    const chanfast_table* table, int32_t seat, chanfast_hand* hand,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_pending(
    const chanfast_table* table, int32_t* seats, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_legal_moves(
    const chanfast_table* table, int32_t seat, chanfast_move* moves, int64_t capacity,
    int64_t* needed, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_default_move(
    const chanfast_table* table, int32_t seat, chanfast_move* move,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_prompt(
    const chanfast_table* table, int32_t seat, int32_t* prompt,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_holds(
    const chanfast_table* table, int32_t* holds, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_play(
    chanfast_table* table, int32_t seat, const chanfast_move* move, int32_t prompt,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_report(
    chanfast_table* table, int32_t seat, const char* fault, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_view(
    const chanfast_table* table, int32_t seat, char* json, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_events(
    const chanfast_table* table, int32_t seat, int64_t since, char* json, int64_t capacity,
    int64_t* needed, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_table_result(
    const chanfast_table* table, char* json, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil

cdef int32_t chanfast_match_new(
    const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck, chanfast_match** match,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_match_load(
    const char* json, chanfast_match** match, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_match_save(
    const chanfast_match* match, char* json, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef void chanfast_match_free(chanfast_match* match) noexcept nogil
cdef int32_t chanfast_match_table(
    chanfast_match* match, chanfast_table** table, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_match_round(
    const chanfast_match* match, int64_t* round, chanfast_error* error) noexcept nogil
cdef int32_t chanfast_match_totals(
    const chanfast_match* match, int64_t* totals, int64_t capacity, int64_t* needed,
    chanfast_error* error) noexcept nogil
cdef int32_t chanfast_match_next_round(
    chanfast_match* match, const uint8_t* deck, chanfast_error* error) noexcept nogil

cdef int32_t chanfast_bot_new(
    int32_t kind, uint64_t seed, int32_t rollouts, chanfast_bot** bot,
    chanfast_error* error) noexcept nogil
cdef void chanfast_bot_free(chanfast_bot* bot) noexcept nogil
cdef int32_t chanfast_bot_move(
    const chanfast_bot* bot, const chanfast_table* table, int32_t seat, chanfast_move* move,
    chanfast_error* error) noexcept nogil


# It stands apart because a function with Python variables takes the GIL on every call.
cdef inline int _chanfast_raise(int32_t status, const chanfast_error* error) except -1 with gil:
    from chanfast.capi import _exception
    cdef char key[32]
    key[0] = 0
    chanfast_key(CHANFAST_KEY_STATUS, status, key, sizeof(key), NULL, NULL)
    if error == NULL:
        raise _exception(status, key, key, CHANFAST_NONE, CHANFAST_NONE, CHANFAST_NONE)
    raise _exception(status, key, error.message, error.row, error.position, error.fault)


# Raises what the Python API would raise. It takes the GIL only to do that.
cdef inline int chanfast_check(int32_t status, const chanfast_error* error) except -1 nogil:
    return 0 if status == CHANFAST_OK else _chanfast_raise(status, error)
