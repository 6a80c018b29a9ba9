/* chanfast: the engine for Chan, the 100-card game of northern Vietnam. C99, or C++.
 *
 * Status    A function that can fail returns CHANFAST_OK or why not, and fills in its last argument
 *           if that is not NULL. When it fails it has changed nothing else, except that the output
 *           of a batch is then unspecified.
 * Pointers  None may be NULL unless its comment says so, or it points to no items. NULL rules are
 *           the standard ones. No pointer is kept after a call returns.
 * Text      UTF-8 that ends in a NUL.
 * Buffers   An output of varying size is `buffer, capacity, needed`. *needed, unless it is NULL,
 *           becomes the number of items, a text's NUL included, even if the status is
 *           CHANFAST_BUFFER_TOO_SMALL. So ask with a capacity of 0, or try a guess first.
 * Handles   Each is freed once, by the `_free` of its type, which accepts NULL.
 * Threads   Any number of threads may use a handle through a const pointer. A call that takes it
 *           without const needs it alone. There is no state for each thread, and nothing to set up.
 * Future    Codes keep their meaning. If a function or a struct changes, so does the number in the
 *           shared library's name. Start each struct from zeros, and expect codes and JSON keys
 *           that this header does not know.
 */
#ifndef CHANFAST_H
#define CHANFAST_H

/* NOLINTBEGIN(modernize-*, performance-enum-size) */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Versions */

/* It grows by one in each release that changes this header. */
enum { CHANFAST_INTERFACE = 3 };

/* The library's CHANFAST_INTERFACE, which should be at least the header's. */
int32_t chanfast_interface(void);
/* The release, such as "1.2.3". The text is never freed. */
const char* chanfast_version(void);

/* Codes */

/* clang-format off */
enum {
    CHANFAST_OK, CHANFAST_BAD_CARD, CHANFAST_BAD_COUNT, CHANFAST_TOO_MANY_COPIES,
    CHANFAST_WRONG_SIZE, CHANFAST_BAD_MELD, CHANFAST_BAD_ARGUMENT, CHANFAST_CONTRADICTION,
    CHANFAST_WRONG_TYPE, CHANFAST_MALFORMED, CHANFAST_UNKNOWN_WORD, CHANFAST_AMBIGUOUS,
    CHANFAST_TOO_LARGE, CHANFAST_BAD_RULES, CHANFAST_INVALID_CALL, CHANFAST_ILLEGAL_MOVE,
    CHANFAST_OUT_OF_TURN, CHANFAST_STALE_PROMPT, CHANFAST_ROUND_OVER, CHANFAST_FAULT,
    CHANFAST_BAD_RECORD, CHANFAST_NEWER_FORMAT, CHANFAST_BAD_FILE,
    /* A positive status is about the input, and a negative one is not. */
    CHANFAST_BUFFER_TOO_SMALL = -1, CHANFAST_OUT_OF_MEMORY = -2, CHANFAST_INTERNAL = -3
};

/* A card's id is 3 * (rank - 2) + suit, with the suits v, w and s as 0, 1 and 2; chi chi is 24. In
 * a set of cards, bit i stands for card i. */
enum { CHANFAST_KINDS = 25, CHANFAST_DECK_SIZE = 100, CHANFAST_NO_CARD = 255 };

/* A meld's code is one of these plus a card's id; for a ca, the card of its rank that it lacks. */
enum { CHANFAST_MELD_CHAN = 32, CHANFAST_MELD_CA = 64, CHANFAST_MELD_CHIU = 96 };

enum {
    CHANFAST_SOURCE_DEALT, CHANFAST_SOURCE_OWN_DRAW, CHANFAST_SOURCE_OTHER_DRAW,
    CHANFAST_SOURCE_DISCARD, CHANFAST_SOURCE_RETURNED
};

enum {
    CHANFAST_CUOC_XUONG, CHANFAST_CUOC_THONG, CHANFAST_CUOC_CHI, CHANFAST_CUOC_THIEN_U,
    CHANFAST_CUOC_DIA_U, CHANFAST_CUOC_CHIU_U, CHANFAST_CUOC_U_BON, CHANFAST_CUOC_BACH_THU,
    CHANFAST_CUOC_BACH_THU_CHI, CHANFAST_CUOC_THAP_THANH, CHANFAST_CUOC_BACH_DINH,
    CHANFAST_CUOC_TAM_DO, CHANFAST_CUOC_KINH_TU_CHI, CHANFAST_CUOC_LEO, CHANFAST_CUOC_TOM,
    CHANFAST_CUOC_THIEN_KHAI, CHANFAST_CUOC_CHIU, CHANFAST_CUOC_BON, CHANFAST_CUOC_PHA_THIEN,
    CHANFAST_CUOC_HOA_ROI, CHANFAST_CUOC_CA_LOI, CHANFAST_CUOC_NHA_LAU, CHANFAST_CUOC_NGU_ONG,
    CHANFAST_CUOC_CA_NHAY, CHANFAST_CUOC_CUOC_DAT
};

/* The rules' own picture cuoc, in the order of their keys, have this code and the next three. */
enum { CHANFAST_CUOC_HOUSE = 40 };

/* A discard or an eat adds the id of the card that leaves the hand. */
enum {
    CHANFAST_MOVE_DISCARD = 0, CHANFAST_MOVE_EAT = 25, CHANFAST_MOVE_DRAW = 50, CHANFAST_MOVE_PASS,
    CHANFAST_MOVE_WIN, CHANFAST_MOVE_CHIU, CHANFAST_MOVE_SKIP, CHANFAST_MOVE_CALL
};
/* clang-format on */

enum { CHANFAST_STYLE_SHORT, CHANFAST_STYLE_VI, CHANFAST_STYLE_ZH };

/* No seat, prompt, row, position or fault. */
enum { CHANFAST_NONE = -1 };
/* The distance of a hand that has laid too many ca ever to win. */
enum { CHANFAST_NO_DISTANCE = 255 };

typedef struct chanfast_error {
    int32_t status;
    int32_t fault;     /* With CHANFAST_FAULT, the code of the fault. */
    int64_t row;       /* The first bad row of a batch. */
    int64_t position;  /* Where in a text, in characters from 0. */
    char message[488]; /* For people: its wording may change. After its NUL it is private. */
} chanfast_error;

/* A failure as an object, which chanfast_explain takes: its "code" and "message", its "reason",
 * which is as stable as its code, and the "particulars" of that, such as the card or the word. */
int32_t chanfast_error_describe(const chanfast_error* failure, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error);

enum { CHANFAST_KEY_STATUS, CHANFAST_KEY_SOURCE, CHANFAST_KEY_CUOC, CHANFAST_KEY_FAULT };

/* A code of one of those kinds as JSON and Python spell it, such as "out_of_turn". */
int32_t chanfast_key(int32_t kind, int32_t code, char* text, int64_t capacity, int64_t* needed,
                     chanfast_error* error);

/* An object with a fault's key, penalty, name and explanations, as its event has them. */
int32_t chanfast_fault_describe(int32_t fault, char* json, int64_t capacity, int64_t* needed,
                                chanfast_error* error);

/* Rules, which never change once they are made */

typedef struct chanfast_rules chanfast_rules;

/* Reads fields that override a preset: {"preset": "san_dinh", "ga_points": 0}. */
int32_t chanfast_rules_load(const char* json, chanfast_rules** rules, chanfast_error* error);
/* Writes the fields. */
int32_t chanfast_rules_save(const chanfast_rules* rules, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error);
void chanfast_rules_free(chanfast_rules* rules);
/* An array of the names of the presets. */
int32_t chanfast_rules_presets(char* json, int64_t capacity, int64_t* needed,
                               chanfast_error* error);
/* An array with an object for each cuoc that can be called, in order of code. */
int32_t chanfast_rules_callable_cuoc(const chanfast_rules* rules, char* json, int64_t capacity,
                                     int64_t* needed, chanfast_error* error);

/* Words for players */

/* Says `subject` in plain text, one fact to a line. It is JSON: a failure, an event, a result, a
 * view, a transfer, a hand or a term's key, as in docs/phrases.md. `options` is NULL, or JSON with
 * any of these keys: {"language": "vi", "style": "vi", "names": ["An", null], "you": 1}. */
int32_t chanfast_explain(const char* subject, const char* options, const chanfast_rules* rules,
                         char* text, int64_t capacity, int64_t* needed, chanfast_error* error);
/* An object of all the phrases by their keys, with each blank such as {card} left open. */
int32_t chanfast_phrases(const char* options, const chanfast_rules* rules, char* json,
                         int64_t capacity, int64_t* needed, chanfast_error* error);

/* Cards and hands */

/* 19 or 20 cards, laid ones included. Fill it in or parse it: every call checks it. */
typedef struct chanfast_hand {
    uint8_t counts[25]; /* The concealed copies of each card. */
    uint8_t melds[10];  /* Codes of melds, in any order, and 0 for none. */
} chanfast_hand;

/* Sets of concealed cards. */
typedef struct chanfast_groups {
    uint32_t chan;
    uint32_t second_chan; /* Four alike. */
    uint32_t ca;
    uint32_t ba_dau;
    uint32_t que;
} chanfast_groups;

/* A concealed card, and how the other 19 stand without it. */
typedef struct chanfast_discard {
    int32_t card;
    int32_t distance;
    uint32_t improving; /* The set that would lower the distance, and has a copy unseen. */
    int32_t live;       /* How many copies of those are unseen. */
} chanfast_discard;

/* Any number of cards, such as one or a deck, as ids in the order written. */
int32_t chanfast_cards_parse(const char* text, uint8_t* cards, int64_t capacity, int64_t* needed,
                             chanfast_error* error);
/* Up to 100 cards. */
int32_t chanfast_cards_format(const uint8_t* cards, int64_t count, int32_t style, char* text,
                              int64_t capacity, int64_t* needed, chanfast_error* error);

int32_t chanfast_hand_parse(const char* text, chanfast_hand* hand, chanfast_error* error);
int32_t chanfast_hand_format(const chanfast_hand* hand, int32_t style, char* text, int64_t capacity,
                             int64_t* needed, chanfast_error* error);
/* For 20 cards: 1 or 0. */
int32_t chanfast_hand_is_win(const chanfast_hand* hand, uint8_t* win, chanfast_error* error);
int32_t chanfast_hand_distance(const chanfast_hand* hand, uint8_t* distance, chanfast_error* error);
/* For 19 cards: the set that they win on. */
int32_t chanfast_hand_waits(const chanfast_hand* hand, const chanfast_rules* rules, uint32_t* cards,
                            chanfast_error* error);
/* The set that would lower the distance: added to 19 cards, or swapped for one of 20. */
int32_t chanfast_hand_improving(const chanfast_hand* hand, uint32_t* cards, chanfast_error* error);
/* For 20 cards: a discard for each concealed kind, by shortest distance and then most live cards.
 * `seen` is the text of the cards that are known to be outside the hand, or NULL. */
int32_t chanfast_hand_discards(const chanfast_hand* hand, const char* seen,
                               const chanfast_rules* rules, chanfast_discard* discards,
                               int64_t capacity, int64_t* needed, chanfast_error* error);
int32_t chanfast_hand_decompose(const chanfast_hand* hand, chanfast_groups* groups,
                                chanfast_error* error);
/* Parses and decomposes up to 20 cards, to show a hand that is still being put together. */
int32_t chanfast_hand_arrange(const char* text, chanfast_hand* hand, chanfast_groups* groups,
                              chanfast_error* error);

/* Scores and calls */

/* How a win came about. */
typedef struct chanfast_occasion {
    uint8_t card; /* CHANFAST_NO_CARD for a win as dealt. */
    uint8_t source;
    uint8_t thong; /* The flags are 1 or 0. */
    uint8_t dia_u;
    uint8_t pha_thien;
    uint8_t reserved[3]; /* Zeros. */
} chanfast_occasion;

/* How often each cuoc is named, by its code. Naming none is xuong. */
typedef struct chanfast_call {
    uint8_t cuoc[48];
} chanfast_call;

/* All zeros where there is no win. */
typedef struct chanfast_score {
    int32_t win;
    int32_t base;
    int32_t ga;
    int32_t total;
    chanfast_call call;
} chanfast_score;

/* All that the 19 cards before a win hold, or the 20 that include the winning card. */
int32_t chanfast_hand_score(const chanfast_hand* hand, const chanfast_occasion* occasion,
                            const chanfast_rules* rules, chanfast_score* score,
                            chanfast_error* error);

int32_t chanfast_call_parse(const char* text, const chanfast_rules* rules, chanfast_call* call,
                            chanfast_error* error);
int32_t chanfast_call_format(const chanfast_call* call, const chanfast_rules* rules, int32_t style,
                             char* text, int64_t capacity, int64_t* needed, chanfast_error* error);
/* What a call is worth, whatever the hand. */
int32_t chanfast_call_score(const chanfast_call* call, const chanfast_rules* rules,
                            chanfast_score* score, chanfast_error* error);
/* Whether a call is right for a win that holds `held`: 1 or 0. */
int32_t chanfast_call_is_right(const chanfast_call* call, const chanfast_call* held,
                               const chanfast_rules* rules, uint8_t* right, chanfast_error* error);
/* A player's words as a table would read, price and judge them for a win that holds `held`. */
int32_t chanfast_call_judge(const char* text, const chanfast_call* held,
                            const chanfast_rules* rules, chanfast_score* score, uint8_t* right,
                            chanfast_error* error);
/* What those words come to for a seat with no fault: an object with the "outcome", "call_total" and
 * "due", which is what the seat gains from each other seat. */
int32_t chanfast_call_audit(const char* text, const chanfast_call* held,
                            const chanfast_rules* rules, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error);

/* Batches. Each output has an item for each row, and overlaps no input. `threads` is the most to
 * use, and 0 means one for each core. */

/* Checked hands in the form that is quickest to evaluate. They never change. */
typedef struct chanfast_packed chanfast_packed;

/* Either `cards`, with or without `melds`, or `packed`. Rows follow one another with no gap. */
typedef struct chanfast_batch {
    int64_t rows;
    /* 25 counts a row, or 19 or 20 ids. Beside melds, up to 20 ids padded with CHANFAST_NO_CARD. */
    const uint8_t* cards;
    int64_t card_columns;
    /* Up to 16 codes a row, padded with 0. */
    const uint8_t* melds;
    int64_t meld_columns;
    /* `rows` is as many as were packed. */
    const chanfast_packed* packed;
} chanfast_batch;

int32_t chanfast_batch_is_win(const chanfast_batch* batch, int32_t threads, uint8_t* win,
                              chanfast_error* error);
int32_t chanfast_batch_distance(const chanfast_batch* batch, int32_t threads, uint8_t* distance,
                                chanfast_error* error);
int32_t chanfast_batch_waits(const chanfast_batch* batch, const chanfast_rules* rules,
                             int32_t threads, uint32_t* cards, chanfast_error* error);
/* An output that is not wanted may be NULL. */
int32_t chanfast_batch_decompose(const chanfast_batch* batch, int32_t threads, uint32_t* chan,
                                 uint32_t* second_chan, uint32_t* ca, uint32_t* ba_dau,
                                 uint32_t* que, chanfast_error* error);
/* There is an occasion for each row, or one for all. An output that is not wanted may be NULL. */
int32_t chanfast_batch_score(const chanfast_batch* batch, const chanfast_occasion* occasions,
                             int64_t occasion_count, const chanfast_rules* rules, int32_t threads,
                             uint8_t* win, int32_t* base, int32_t* ga, int32_t* total,
                             chanfast_call* calls, chanfast_error* error);
/* Writes each row's status, where the other functions fail at the first bad row. `size` is 19, 20,
 * or 0 for either. */
int32_t chanfast_batch_validate(const chanfast_batch* batch, int32_t size, int32_t threads,
                                uint8_t* statuses, chanfast_error* error);
int32_t chanfast_batch_pack(const chanfast_batch* batch, int32_t threads, chanfast_packed** packed,
                            chanfast_error* error);
void chanfast_packed_free(chanfast_packed* packed);
/* Writes `size` ids, 19 or 20, for each row. */
int32_t chanfast_batch_deal(int64_t rows, int32_t size, uint64_t seed, int32_t threads,
                            uint8_t* cards, chanfast_error* error);

/* Moves */

typedef struct chanfast_move {
    int32_t code;
    chanfast_call call; /* What CHANFAST_MOVE_CALL calls. Zeros in any other move. */
} chanfast_move;

/* "draw", "eat 3s" or "call chi tom tom". The rules give the names of a house's own cuoc. */
int32_t chanfast_move_parse(const char* text, const chanfast_rules* rules, chanfast_move* move,
                            chanfast_error* error);
int32_t chanfast_move_format(const chanfast_move* move, const chanfast_rules* rules, char* text,
                             int64_t capacity, int64_t* needed, chanfast_error* error);

/* Tables. Only views and events are for players: all else may show hidden cards, or who was asked
 * for a claim. */

/* The referee of one round. */
typedef struct chanfast_table chanfast_table;

/* Deals from a deck of 100 ids, or from a seed, or, if both are NULL, by the operating system's
 * secure shuffle. `thong` is the seat that won the round before, or CHANFAST_NONE. */
int32_t chanfast_table_new(const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck,
                           int32_t dealer, int32_t thong, chanfast_table** table,
                           chanfast_error* error);
/* Replays a record. */
int32_t chanfast_table_load(const char* json, chanfast_table** table, chanfast_error* error);
int32_t chanfast_table_save(const chanfast_table* table, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error);
/* The same, with the key "result" once there is one. */
int32_t chanfast_table_save_with_result(const chanfast_table* table, char* json, int64_t capacity,
                                        int64_t* needed, chanfast_error* error);
/* Makes a table that plays on by itself, and belongs to no match. */
int32_t chanfast_table_copy(const chanfast_table* table, chanfast_table** copy,
                            chanfast_error* error);
void chanfast_table_free(chanfast_table* table);

/* Replaces the server's own keys in the record with those of this object. */
int32_t chanfast_table_set_data(chanfast_table* table, const char* json, chanfast_error* error);
/* An array of the keys in which the result that its record carried differs from its own. */
int32_t chanfast_table_discrepancies(const chanfast_table* table, char* json, int64_t capacity,
                                     int64_t* needed, chanfast_error* error);

/* Makes a new handle. */
int32_t chanfast_table_rules(const chanfast_table* table, chanfast_rules** rules,
                             chanfast_error* error);
int32_t chanfast_table_hand(const chanfast_table* table, int32_t seat, chanfast_hand* hand,
                            chanfast_error* error);
/* Every seat that owes a move, in claim order. There is none once the round is over. */
int32_t chanfast_table_pending(const chanfast_table* table, int32_t* seats, int64_t capacity,
                               int64_t* needed, chanfast_error* error);
/* A winner may make any valid call, but only one is listed: all that its hand holds, or zeros where
 * calls are blind. */
int32_t chanfast_table_legal_moves(const chanfast_table* table, int32_t seat, chanfast_move* moves,
                                   int64_t capacity, int64_t* needed, chanfast_error* error);
/* The move of a pending seat whose time ran out. Its call is right, so never show it a player. */
int32_t chanfast_table_default_move(const chanfast_table* table, int32_t seat, chanfast_move* move,
                                    chanfast_error* error);
/* The number that the seat's next move should quote. */
int32_t chanfast_table_prompt(const chanfast_table* table, int32_t seat, int32_t* prompt,
                              chanfast_error* error);
/* How many cards have lain open. A live server holds each for the same least time. */
int32_t chanfast_table_holds(const chanfast_table* table, int32_t* holds, chanfast_error* error);

/* Refuses the move unless `prompt` is still the seat's, or is CHANFAST_NONE. */
int32_t chanfast_table_play(chanfast_table* table, int32_t seat, const chanfast_move* move,
                            int32_t prompt, chanfast_error* error);
/* For what a client sent: the move is text, and every prompt but the seat's is stale, CHANFAST_NONE
 * too. A call that can be read in two ways is read in the one that is right for the hand. */
int32_t chanfast_table_answer(chanfast_table* table, int32_t seat, const char* move, int64_t prompt,
                              chanfast_error* error);
/* Records "trai_vi" or "sai_cua", which only a referee can see. */
int32_t chanfast_table_report(chanfast_table* table, int32_t seat, const char* fault,
                              chanfast_error* error);

/* All that a seat may know. CHANFAST_NONE is a spectator. */
int32_t chanfast_table_view(const chanfast_table* table, int32_t seat, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error);
/* What it may be shown when only `served` holds are over. */
int32_t chanfast_table_paced_view(const chanfast_table* table, int32_t seat, int64_t served,
                                  char* json, int64_t capacity, int64_t* needed,
                                  chanfast_error* error);
/* An array of what a seat, or a spectator, has seen, from its event number `since` on. */
int32_t chanfast_table_events(const chanfast_table* table, int32_t seat, int64_t since, char* json,
                              int64_t capacity, int64_t* needed, chanfast_error* error);
/* How the round ended, or null while it goes on. */
int32_t chanfast_table_result(const chanfast_table* table, char* json, int64_t capacity,
                              int64_t* needed, chanfast_error* error);
/* The claimant's hand and how it won, to score again. It fails unless the round ended with one. */
int32_t chanfast_table_claimed_win(const chanfast_table* table, chanfast_hand* hand,
                                   chanfast_occasion* occasion, chanfast_error* error);

/* Matches */

/* Round after round, with the dealer, thong, the players and their ledger. */
typedef struct chanfast_match chanfast_match;

/* Deals the first round. A round is dealt from its deck, or if that is NULL from the seed, or if
 * that is NULL too by the secure shuffle. */
int32_t chanfast_match_new(const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck,
                           chanfast_match** match, chanfast_error* error);
/* The same with the players' names, whose number takes the place of the rules' seats. */
int32_t chanfast_match_new_with_players(const chanfast_rules* rules, const uint64_t* seed,
                                        const uint8_t* deck, const char** players, int32_t count,
                                        chanfast_match** match, chanfast_error* error);
int32_t chanfast_match_load(const char* json, chanfast_match** match, chanfast_error* error);
int32_t chanfast_match_save(const chanfast_match* match, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error);
void chanfast_match_free(chanfast_match* match);

/* Makes a new handle to the current round, to play on. It stays with that round, even after the
 * match is freed. To threads, a match and all handles to its current round are one handle. */
int32_t chanfast_match_table(chanfast_match* match, chanfast_table** table, chanfast_error* error);
/* The number of the current round, from 0. */
int32_t chanfast_match_round(const chanfast_match* match, int64_t* round, chanfast_error* error);
/* The balances of this round's players, by seat. */
int32_t chanfast_match_totals(const chanfast_match* match, int64_t* totals, int64_t capacity,
                              int64_t* needed, chanfast_error* error);
/* Deals the next round, once this one is over. `deck` may be NULL. */
int32_t chanfast_match_next_round(chanfast_match* match, const uint8_t* deck,
                                  chanfast_error* error);
/* The same, with other rules from then on. Their number of seats is ignored. */
int32_t chanfast_match_next_round_under(chanfast_match* match, const chanfast_rules* rules,
                                        const uint8_t* deck, chanfast_error* error);
/* Each counts from the next round on. */
int32_t chanfast_match_join(chanfast_match* match, const char* player, chanfast_error* error);
int32_t chanfast_match_leave(chanfast_match* match, const char* player, chanfast_error* error);
int32_t chanfast_match_replace(chanfast_match* match, const char* leaver, const char* newcomer,
                               chanfast_error* error);
/* What a newcomer would pay into the pot, besides the ante, if the next round were dealt now.
 * `replacing` is the player who would leave for them, or NULL. */
int32_t chanfast_match_buy_in(const chanfast_match* match, const char* replacing, int64_t* points,
                              chanfast_error* error);
/* Ends the match and refunds the pot. A round that is not over is void. */
int32_t chanfast_match_close(chanfast_match* match, chanfast_error* error);
/* An array of every movement of points in this round so far. Each has its "round" and "number",
 * which identify it for good, "payer" and "payee", where null is the pot, "points" and "reason". */
int32_t chanfast_match_transfers(const chanfast_match* match, char* json, int64_t capacity,
                                 int64_t* needed, chanfast_error* error);
/* An object with "players" and "next_players" by seat, "balances" by player, "pot", "closed", and
 * "due": each player's points if the match were closed now, which sum to 0. */
int32_t chanfast_match_standing(const chanfast_match* match, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error);

/* Bots */

/* It never changes, and uses only what its seat may know, so one can serve any number of seats,
 * tables and threads. A seed reproduces its play within one release. */
typedef struct chanfast_bot chanfast_bot;

enum { CHANFAST_BOT_RANDOM, CHANFAST_BOT_GREEDY, CHANFAST_BOT_SEARCH, CHANFAST_BOT_PLANNER };

/* `rollouts` is how many rounds a search may try for one move, or 0 for the default. */
int32_t chanfast_bot_new(int32_t kind, uint64_t seed, int32_t rollouts, chanfast_bot** bot,
                         chanfast_error* error);
void chanfast_bot_free(chanfast_bot* bot);
/* Chooses a move for a pending seat, and does not play it. */
int32_t chanfast_bot_move(const chanfast_bot* bot, const chanfast_table* table, int32_t seat,
                          chanfast_move* move, chanfast_error* error);
/* A pending seat's moves that are no fault, best first: an array of objects with "move",
 * "distance", "improving", "live", "value", the "low" and "high" of the value's 95% interval, and
 * "win_chance". `rollouts` is as for a bot. */
int32_t chanfast_table_advise(const chanfast_table* table, int32_t seat, uint64_t seed,
                              int32_t rollouts, char* json, int64_t capacity, int64_t* needed,
                              chanfast_error* error);
/* The same from the array of all a seat's events in this round, which is what a client has. */
int32_t chanfast_events_advise(const char* events, const chanfast_rules* rules, uint64_t seed,
                               int32_t rollouts, char* json, int64_t capacity, int64_t* needed,
                               chanfast_error* error);

/* Rooms. Times are seconds on the caller's clock, which must not go backwards. */

/* A live table around a match: its holds, its clocks, and who is there. */
typedef struct chanfast_room chanfast_room;

/* The room shares the match, and to threads the two are one handle. Usual times are 30 for a turn,
 * 3 for a hold, 15 of grace for a lost connection, and 300 to vacate its seat. `bots` are the names
 * that a bot of the kind `bot` plays for. `stand_in` is the kind that plays the turns of late and
 * absent players, or CHANFAST_NONE for default moves. Unless `gather` is 0, the first round waits
 * until a player is ready. */
int32_t chanfast_room_new(chanfast_match* match, double now, double turn, double hold, double grace,
                          double vacate, const char** bots, int32_t count, int32_t bot,
                          int32_t stand_in, int32_t gather, chanfast_room** room,
                          chanfast_error* error);
/* Resumes a room after a restart, or if `now` is NULL, just as it was saved. */
int32_t chanfast_room_load(const char* json, const double* now, chanfast_room** room,
                           chanfast_error* error);
int32_t chanfast_room_save(const chanfast_room* room, char* json, int64_t capacity, int64_t* needed,
                           chanfast_error* error);
void chanfast_room_free(chanfast_room* room);
/* Makes a new handle to its match, which may be ahead of what players see. */
int32_t chanfast_room_match(chanfast_room* room, chanfast_match** match, chanfast_error* error);

/* A connection comes or goes. A NULL player is a spectator. */
int32_t chanfast_room_enter(chanfast_room* room, const char* player, double now,
                            chanfast_error* error);
int32_t chanfast_room_exit(chanfast_room* room, const char* player, double now,
                           chanfast_error* error);
/* From the next round on, a player has a bot's seat, or a bot has theirs. */
int32_t chanfast_room_sit(chanfast_room* room, const char* player, double now,
                          chanfast_error* error);
int32_t chanfast_room_leave(chanfast_room* room, const char* player, double now,
                            chanfast_error* error);
/* A player asks for the next deal. */
int32_t chanfast_room_ready(chanfast_room* room, const char* player, double now,
                            chanfast_error* error);
/* Stops every clock, if this player is alone with bots, and lets them run again. */
int32_t chanfast_room_pause(chanfast_room* room, const char* player, double now,
                            chanfast_error* error);
int32_t chanfast_room_resume(chanfast_room* room, const char* player, double now,
                             chanfast_error* error);
int32_t chanfast_room_play(chanfast_room* room, const char* player, const char* move,
                           int64_t prompt, double now, chanfast_error* error);
/* Does all that is due: ends a hold, moves for a seat, or deals. */
int32_t chanfast_room_tick(chanfast_room* room, double now, chanfast_error* error);
int32_t chanfast_room_close(chanfast_room* room, double now, chanfast_error* error);

/* What the last of those calls to succeed has done: an object with the players whose state has
 * "changed", where null is the spectators, and the "transfers" that may now be paid. */
int32_t chanfast_room_update(const chanfast_room* room, char* json, int64_t capacity,
                             int64_t* needed, chanfast_error* error);
/* When to tick next, or infinity. */
int32_t chanfast_room_wake_at(const chanfast_room* room, double* time, chanfast_error* error);
/* Whether a round has been dealt, and its players have yet to see it end. */
int32_t chanfast_room_in_play(const chanfast_room* room, int32_t* in_play, chanfast_error* error);
/* All that a player may know, with the round's events from number `since` on. NULL is a
 * spectator. */
int32_t chanfast_room_state(const chanfast_room* room, const char* player, int64_t since,
                            char* json, int64_t capacity, int64_t* needed, chanfast_error* error);
/* An array of this round's transfers that may be paid so far. */
int32_t chanfast_room_transfers(const chanfast_room* room, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
