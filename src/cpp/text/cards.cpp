// Cards, melds and hands, read and printed.
#include <algorithm>
#include <array>
#include <optional>

#include "base/keys.hpp"
#include "base/utf8.hpp"
#include "text/lexer.hpp"
#include "text/skim.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

using namespace text;

constexpr std::array<std::string_view, 3> kStyles{"short", "vi", "zh"};

// Each style's words, in the order of Style: the ranks from 2 to 9, the suits, and half a chi chi.
constexpr int kFirstSuit = 8;
constexpr int kChi = 11;
constexpr int kNoWord = -1;
using Words = std::array<std::string_view, kChi + 1>;
constexpr std::array<Words, 3> kWords{{
    {"2", "3", "4", "5", "6", "7", "8", "9", "v", "w", "s", "c"},
    {"nhị", "tam", "tứ", "ngũ", "lục", "thất", "bát", "cửu", "vạn", "văn", "sách", "chi"},
    {"二", "三", "四", "五", "六", "七", "八", "九", "万", "文", "索", "支"},
}};

constexpr bool is_rank(int word) { return word >= 0 && word < kFirstSuit; }
constexpr bool is_suit(int word) { return word >= kFirstSuit && word < kChi; }
constexpr Card card_with(int rank, int suit) { return static_cast<Card>((3 * rank) + suit); }

constexpr int suit_with_letter(char32_t c) {
    return c == 'v' ? 0 : c == 'w' ? 1 : c == 's' ? 2 : kNoWord;
}

/// The place in kWords of the digit, syllable or Han character that a token spells.
int word_of(const Token& token) {
    if (token.kind == Kind::Digit) {
        return token.first >= '2' ? static_cast<int>(token.first - '2') : kNoWord;
    }
    const auto& spellings = once([] {
        std::array<std::array<Spelling, kChi + 1>, 2> all{};
        for (std::size_t i = 0; i <= kChi; ++i) {
            all[0][i] = peek_token(kWords[1][i]).spelling;
            all[1][i] = peek_token(kWords[2][i]).spelling;
        }
        return all;
    });
    const auto& words = spellings[token.kind == Kind::Han ? 1 : 0];
    const auto found = std::ranges::find_if(
        words, [&](const Spelling& word) { return token.spelling.spells(word); });
    return found == words.end() ? kNoWord : static_cast<int>(found - words.begin());
}

/// How many times a word is the letter c, or nothing if it has any other letter.
std::optional<int> count_c(std::string_view word) {
    int count = 0;
    for (; !word.empty(); ++count) {
        if (fold(utf8::take(word)) != 'c') return std::nullopt;
    }
    return count;
}

/// Of the words from `first` up to `last`, the one that is most like a token, in its script.
std::string nearest_word(const Token& token, int first, int last) {
    // Cards have Sino-Vietnamese numbers. By its letters, the everyday tám (8) is nearest tam (3).
    constexpr std::array<std::string_view, kFirstSuit> kEveryday{"hai", "ba",  "bốn", "năm",
                                                                 "sáu", "bảy", "tám", "chín"};
    for (std::size_t rank = 0; first == 0 && rank < kEveryday.size(); ++rank) {
        if (token.spelling.spells(peek_token(kEveryday[rank]).spelling))
            return std::string(kWords[1][rank]);
    }
    const bool letter = token.text.size() == 1 && first > 0;
    const Words& words = kWords[token.kind == Kind::Han ? 2 : letter ? 0 : 1];
    return std::string(*std::ranges::min_element(
        words.begin() + first, words.begin() + last, {},
        [&](std::string_view word) { return unlikeness(token.text, word); }));
}

/// A word for a group, which has so many suits of one rank, and so many copies of each.
struct GroupWord {
    std::string_view name;
    std::size_t suits;
    std::size_t copies;
    PhraseKey misused;
};

constexpr auto kGroupWords = std::to_array<GroupWord>({
    {"chắn", 1, 2, "group_of_one"},
    {"chíu", 1, kCopies, "group_of_one"},
    {"thiên khai", 1, kCopies, "group_of_one"},
    {"cạ", 2, 1, "group_of_two"},
    {"ba đầu", 3, 1, "group_of_three"},
    {"què", 0, 1, "other"},  // Any cards may follow it.
});

/// One that is being read.
struct Group {
    const GroupWord* word;
    std::string_view written;
    std::vector<Card> cards;
};

/// Whether a token after a rank goes on with a card, rightly or not.
bool names_suit(const Token& token) {
    const auto starts = [&](const GroupWord& group) {
        return token.spelling.spells(peek_token(group.name).spelling);
    };
    return (token.kind == Kind::Word || token.kind == Kind::Han || token.kind == Kind::Digit) &&
           std::ranges::none_of(kGroupWords, starts);
}

/// Tổ tôm's deck has 20 more cards, which its players may take for Chắn's.
void refuse_if_of_to_tom(std::string_view text, const Token& token, const Token& next) {
    for (std::string_view name :
         {"nhất", "一", "thang thang", "ông cụ", "ông lão", "thang", "lão"}) {
        if (!token.spelling.spells(take_token(name).spelling)) continue;
        if (!name.empty() && !next.spelling.spells(peek_token(name).spelling)) continue;
        refuse(Errc::UnknownWord, text, name.empty() ? token.text : join(token.text, next.text),
               "larger_deck");
    }
}

/// The meld that some cards make. They are `written` within `text`.
Meld meld_with(std::span<const Card> cards, std::string_view text, std::string_view written) {
    if (const std::optional<Meld> meld = meld_of(cards)) return *meld;
    const bool one_chi = cards.size() == 1 && cards[0] == Card::Chi;
    refuse(Errc::BadMeld, text, written,
           one_chi ? PhraseKey("one_chi_chi") : PhraseKey("no_meld_written"));
}

/// Reads a text, and gives its concealed cards to `on_card` and its melds to `on_meld`.
template <class OnCard, class OnMeld>
class CardReader {
public:
    CardReader(std::string_view text, OnCard on_card, OnMeld on_meld)
        : text_(text), rest_(text), on_card_(on_card), on_meld_(on_meld) {}

    void read() {
        check_length(text_);
        while (true) {
            if (!group_) read_plain_cards();
            const Token token = take_token(rest_);
            if (token.kind != Kind::Word && token.kind != Kind::Han && token.kind != Kind::Digit) {
                end_group(token);
            }
            switch (token.kind) {
                case Kind::End:
                    if (!open_.empty()) refuse(Errc::Malformed, text_, open_, "meld_not_closed");
                    return;
                case Kind::Break: break;
                case Kind::Open: open_meld(token); break;
                case Kind::Close: close_meld(token); break;
                case Kind::Sign:
                    if (!is_separator(token)) refuse_stray(text_, token);
                    break;
                default: read_words(token);
            }
        }
    }

private:
    /// A short cut through `2v 3w c`, which is nearly all that programs write.
    void read_plain_cards() {
        const char* at = rest_.data();
        const char* const end = at + rest_.size();
        const auto ends_word = [end](const char* next) {
            return next == end || (*next >= ' ' && *next <= ';') || *next == ']';
        };
        while (at != end) {
            if (*at == ' ') {
                ++at;
            } else if (*at >= '2' && *at <= '9' && end - at >= 2 && ends_word(at + 2)) {
                const int suit = kSuitOfByte[static_cast<unsigned char>(at[1])];
                if (suit == 0) break;
                add(card_with(*at - '2', suit - 1));
                at += 2;
            } else if (*at == 'c' && ends_word(at + 1)) {
                add(Card::Chi);
                ++at;
            } else {
                break;
            }
        }
        rest_ = {at, end};
    }

    /// A dash needs a space after it, since `2v-5v` might be a run.
    bool is_separator(const Token& token) const {
        const auto is_one_of = [&](std::u32string_view signs) {
            return signs.find(token.first) != std::u32string_view::npos;
        };
        if (!open_.empty() && laid_size_ == 0) return false;
        return is_one_of(U"+/|·") || (is_one_of(U"-–—") && rest_.starts_with(' '));
    }

    void read_words(const Token& token) {
        const int word = word_of(token);
        if (word == kNoWord && start_group(token)) return;
        if (word == kNoWord) refuse_if_of_to_tom(text_, token, peek_token(rest_));
        if (token.kind == Kind::Digit || is_rank(word)) {
            read_group(token);
        } else if (word == kChi) {
            read_chi(token);
        } else if (token.spelling == CHANFAST_SPELLING("chichi")) {
            add(Card::Chi);
        } else if (const auto copies = count_c(token.text)) {
            add_chi(*copies);
        } else if (is_suit(word) && last_ < Card::Chi) {
            // The rank is said once for two suits, as in `cửu vạn, văn`.
            add(card_with(rank_of(last_) - 2, suit_of_group(token.text, token).first));
        } else if (is_suit(word) || token.text == "v" || token.text == "w" || token.text == "s") {
            refuse(Errc::Malformed, text_, token.text, "no_rank");
        } else {
            const std::string nearest = nearest_word(token, 0, kChi + 1);
            refuse_word(token.text, nearest == "chi" ? "chi chi" : nearest);
        }
    }

    /// Ranks that touch each other, then their suit: `2233v`, `nhị vạn`, `二万`.
    void read_group(const Token& first) {
        std::string_view ranks = first.text;
        Token last = take_token(rest_);
        while (last.text.data() == ranks.data() + ranks.size() &&
               (last.kind == Kind::Digit || is_rank(word_of(last)))) {
            ranks = join(ranks, last.text);
            last = take_token(rest_);
        }
        const auto [suit, chi] = suit_of_group(ranks, last);
        for (std::string_view left = ranks; !left.empty();) {
            const int rank = word_of(take_token(left));
            if (rank == kNoWord) {
                refuse_word(join(ranks, last.text), short_form(card_with(0, suit)), "unknown_rank");
            }
            add(card_with(rank, suit));
        }
        add_chi(chi);
    }

    /// The suit that `token` names, and how many chi chi are run together with it, as in `9scc`.
    std::pair<int, int> suit_of_group(std::string_view ranks, const Token& token) const {
        const int word = word_of(token);
        if ((token.kind != Kind::Word && token.kind != Kind::Han) || is_rank(word) ||
            word == kChi) {
            refuse(Errc::Malformed, text_, ranks, "no_suit");
        }
        if (const int suit = suit_with_letter(token.first); suit != kNoWord) {
            std::string_view tail = token.text;
            utf8::take(tail);
            if (const auto copies = count_c(tail)) return {suit, *copies};
        }
        if (token.spelling == CHANFAST_SPELLING("van")) {
            refuse(Errc::Ambiguous, text_, token.text, "van_or_van");
        }
        if (is_suit(word)) return {word - kFirstSuit, 0};

        const std::string nearest = nearest_word(token, kFirstSuit, kChi);
        if (token.text.data() != ranks.data() + ranks.size()) refuse_word(token.text, nearest);
        refuse_word(join(ranks, token.text), std::string(ranks) + nearest);
    }

    /// `chi chi` is one card and so is a lone `chi`, but a text that has both could mean either.
    void read_chi(const Token& token) {
        if (word_of(peek_token(rest_)) == kChi) {
            take_token(rest_);
            has_chi_chi_ = true;
        } else {
            lone_chi_ = token.text;
        }
        if (has_chi_chi_ && !lone_chi_.empty()) {
            refuse(Errc::Ambiguous, text_, lone_chi_, "lone_chi");
        }
        add(Card::Chi);
    }

    [[noreturn]] void refuse_word(std::string_view word, std::string_view nearest,
                                  PhraseKey reason = "unknown_word") const {
        throw error_at(Errc::UnknownWord, text_, word, reason, {{"nearest", printable(nearest)}});
    }

    /// Takes a word such as `chắn`, if the token starts one.
    bool start_group(const Token& token) {
        for (const GroupWord& group : kGroupWords) {
            std::string_view name = group.name;
            std::string_view rest = rest_;
            if (!token.spelling.spells(take_token(name).spelling)) continue;
            const Token last = name.empty() ? token : take_token(rest);
            if (!name.empty() && !last.spelling.spells(peek_token(name).spelling)) continue;
            end_group(token);
            if (peek_token(rest).first == ':') take_token(rest);
            rest_ = rest;
            group_ = {&group, join(token.text, last.text), {}};
            // Its cards may be named by their rank alone.
            const int rank = word_of(take_token(rest));
            if (group.suits > 1 && is_rank(rank) && !names_suit(peek_token(rest))) {
                if (group.suits == 2)
                    refuse(Errc::Malformed, text_, group_->written, "group_needs_suits");
                for (int suit = 0; suit < 3; ++suit) add(card_with(rank, suit));
                rest_ = rest;
            }
            return true;
        }
        return false;
    }

    /// Checks the cards that followed such a word, and adds the copies that were left unsaid.
    void end_group(const Token& token) {
        if (!group_) return;
        const auto [word, written, cards] = *group_;
        CardSet kinds = 0;
        for (const Card card : cards) kinds |= set_of(card);
        // In `cạ tam vạn, tam sách` the comma is within the group.
        if (token.kind == Kind::Break && !cards.empty() && cards.size() < word->suits) return;
        group_.reset();
        if (word->suits == 0) return;
        const bool in_full = cards.size() == word->suits * word->copies;
        if (popcount(kinds) != word->suits || popcount(ranks_with_one(kinds)) != 1 ||
            (!in_full && cards.size() != word->suits)) {
            refuse(Errc::Malformed, text_, written, word->misused);
        }
        for (std::size_t i = 1; !in_full && i < word->copies; ++i) add(cards.front());
    }

    void add(Card card) {
        last_ = card;
        if (group_) group_->cards.push_back(card);
        if (open_.empty()) {
            on_card_(card);
        } else if (laid_size_ < laid_.size()) {
            laid_[laid_size_++] = card;
        }
    }

    void add_chi(int copies) {
        for (int i = 0; i < copies; ++i) add(Card::Chi);
    }

    void open_meld(const Token& token) {
        if (!open_.empty()) refuse(Errc::Malformed, text_, token.text, "meld_in_meld");
        open_ = token.text;
        laid_size_ = 0;
    }

    void close_meld(const Token& token) {
        if (open_.empty()) refuse(Errc::Malformed, text_, token.text, "meld_not_opened");
        const std::string_view written = join(open_, token.text);
        on_meld_(meld_with({laid_.data(), laid_size_}, text_, written), written);
        open_ = {};
    }

    static constexpr auto kSuitOfByte = [] {
        std::array<std::uint8_t, 256> suits{};
        for (char32_t c = 0; c < 0x80; ++c) {
            suits[c] = static_cast<std::uint8_t>(suit_with_letter(c | 0x20) + 1);
        }
        return suits;
    }();

    std::string_view text_;
    std::string_view rest_;
    OnCard on_card_;
    OnMeld on_meld_;
    std::string_view open_;                 // The bracket of the meld that is being read.
    std::array<Card, kCopies + 1> laid_{};  // Its cards; a fifth is enough to refuse it.
    std::size_t laid_size_ = 0;
    std::optional<Group> group_;
    Card last_ = Card::None;
    std::string_view lone_chi_;
    bool has_chi_chi_ = false;
};

}  // namespace

Style style_with_key(std::string_view key) {
    if (const auto style = find_key<Style>(kStyles, key)) return *style;
    throw Error(Errc::BadArgument, "style must be " + list_keys(kStyles) + ", not " + quote(key));
}

Card parse_card(std::string_view text) {
    if (const Card card = card_as_written(text); card != Card::None) return card;
    const std::vector<Card> cards = parse_cards(text);
    if (cards.size() != 1) {
        throw error_at(Errc::Malformed, text, text, "not_one_card", {{"count", cards.size()}});
    }
    return cards.front();
}

std::vector<Card> parse_cards(std::string_view text) {
    std::vector<Card> cards;
    CardReader(
        text, [&](Card card) { cards.push_back(card); },
        [&](Meld, std::string_view written) {
            refuse(Errc::Malformed, text, written, "meld_among_cards");
        })
        .read();
    return cards;
}

std::vector<Meld> parse_melds(std::string_view text) {
    std::vector<Card> cards;
    std::vector<Meld> melds;
    CardReader(
        text, [&](Card card) { cards.push_back(card); },
        [&](Meld meld, std::string_view) { melds.push_back(meld); })
        .read();
    if (cards.empty()) return melds;
    if (!melds.empty()) refuse(Errc::Malformed, text, text, "cards_among_melds");
    return {meld_with(cards, text, text)};
}

void add_to_hand(HandBuilder& hand, std::string_view text) {
    CardReader(
        text, [&](Card card) { hand.add_card(id_of(card)); },
        [&](Meld meld, std::string_view) { hand.add_meld(static_cast<int>(meld)); })
        .read();
}

Hand parse_hand(std::string_view text) {
    Skimmed found;  // NOLINT(*-member-init)
    if (skim({&text, 1}, &found); found.read) {
        const auto ids = std::span(found.ids).first(found.concealed);
        if (const std::optional<Hand> hand = hand_with_ids(ids, found.melds)) return *hand;
    }
    HandBuilder hand;
    add_to_hand(hand, text);
    return hand.build();
}

std::string format_card(Card card, Style style) {
    if (style == Style::Short) return short_form(card);
    const Words& words = kWords.at(static_cast<std::size_t>(style));
    const auto id = static_cast<std::size_t>(card);
    const bool chi = card == Card::Chi;
    return std::string(words.at(chi ? kChi : id / 3))
        .append(style == Style::Vietnamese ? " " : "")
        .append(words.at(chi ? kChi : kFirstSuit + (id % 3)));
}

std::string format_cards(std::span<const Card> cards, Style style) {
    std::string out;
    for (const Card card : cards) {
        if (!out.empty()) out += style == Style::Vietnamese ? ", " : " ";
        out += format_card(card, style);
    }
    return out;
}

std::string format_meld(Meld meld, Style style) {
    return '[' + format_cards(list_cards(meld), style) + ']';
}

std::string format_hand(const Hand& hand, Style style) {
    std::string out = format_cards(list_cards(hand.concealed), style);
    for (const Meld meld : melds_of(hand.mat)) {
        if (!out.empty()) out += ' ';
        out += format_meld(meld, style);
    }
    return out;
}

}  // namespace chanfast
