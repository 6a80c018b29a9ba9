// Calls, read and printed.
#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "base/order.hpp"
#include "base/utf8.hpp"
#include "hand/score.hpp"
#include "text/lexer.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

using namespace text;

constexpr auto kNumbers = std::to_array<std::pair<std::string_view, int>>({
    {"một", 1},
    {"hai", 2},
    {"đôi", 2},
    {"ba", 3},
    {"bốn", 4},
    {"năm", 5},
    {"一", 1},
    {"二", 2},
    {"两", 2},
    {"双", 2},
    {"三", 3},
    {"四", 4},
    {"五", 5},
});

bool is_word(const Token& token) {
    return token.kind == Kind::Word || token.kind == Kind::Han || token.kind == Kind::Digit;
}

bool is_break(const Token& token) {
    constexpr std::u32string_view kSigns = U"+.:!。…-–—/|·&()";
    return token.kind == Kind::Break || kSigns.find(token.first) != std::u32string_view::npos ||
           token.spelling.spells(CHANFAST_SPELLING("và"));
}

const Token* after_breaks(const Token* at) {
    while (is_break(*at)) ++at;
    return at;
}

bool is_key(const Token& token) { return token.text.find('_') != std::string_view::npos; }

/// The last is of Kind::End.
std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    do {
        tokens.push_back(take_token(text));
    } while (tokens.back().kind != Kind::End);
    return tokens;
}

/// A name of a cước, or of two that share a word.
struct Phrase {
    CuocSet cuoc;
    std::string_view name;
    bool usual = true;  ///< Or else it is read so only where that is right for the hand.
    std::vector<Token> words = tokens_of(name);

    /// How many tokens it takes from `from` on, or 0 if they are not this name. A break within the
    /// name stands for any number of them.
    std::size_t size_at(const Token* from) const {
        const Token* at = from;
        for (const Token& word : std::span(words).first(words.size() - 1)) {
            if (is_break(word)) {
                at = after_breaks(at);
                continue;
            }
            // A word that is no Vietnamese syllable has no spelling.
            const bool same = word.spelling.letters != 0
                                  ? at->spelling.spells(word.spelling)
                                  : unaccented(at->text) == unaccented(word.text);
            if (!same) return 0;
            ++at;
        }
        return static_cast<std::size_t>(at - from);
    }

    /// An abbreviation, whose first word has no vowel, is so short that anything is like it.
    bool makes_a_hint() const {
        return popcount(cuoc) == 1 &&
               (words[0].kind != Kind::Word ||
                unaccented(words[0].text).find_first_of("aeiouy") != std::string::npos);
    }
};

const std::vector<Phrase>& built_in_phrases() {
    return once([] {
        using enum Cuoc;
        std::vector<Phrase> all{
            {cuoc_set(DiaU, UBon), "địa ù bòn"},
            {cuoc_set(DiaU, ChiuU), "địa chíu ù"},
            {cuoc_set(DiaU, ChiuU), "địa chiếu ù"},
            {cuoc_set(DiaU, ChiuU), "địa ù chíu", false},
            {cuoc_set(ChiuU), "ù chíu", false},
            {cuoc_set(NhaLau), "nhà lầu, xe hơi, hoa rơi", false},
            {cuoc_set(NhaLau), "nhà lầu, hoa rơi cửa Phật", false},
            {cuoc_set(NhaLau), "nhà lầu, hrcp", false},
            {cuoc_set(NhaLau), "nlxh, hoa rơi cửa Phật", false},
        };
        for (const Cuoc cuoc : CuocIn{kBuiltInCuoc}) {
            const CuocFacts& facts = facts_of(cuoc);
            all.push_back({cuoc_set(cuoc), facts.vietnamese});
            if (!facts.chinese.empty()) all.push_back({cuoc_set(cuoc), facts.chinese});
            for (std::string_view rest = facts.others; !rest.empty();) {
                const std::string_view name = rest.substr(0, rest.find("; "));
                all.push_back({cuoc_set(cuoc), name});
                rest.remove_prefix(std::min(name.size() + 2, rest.size()));
            }
        }
        return all;
    });
}

/// The key that starts at a token, which with digits in it is several, and how many they are.
std::pair<std::optional<Cuoc>, std::size_t> key_at(const Token* from, const Rules& rules) {
    std::pair<std::optional<Cuoc>, std::size_t> longest;
    std::string key;
    for (const Token* at = from; at->kind == Kind::Word || at->kind == Kind::Digit; ++at) {
        if (at != from && at->text.data() != at[-1].text.data() + at[-1].text.size()) break;
        for (std::string_view rest = at->text; !rest.empty();)
            utf8::append(key, fold(utf8::take(rest)));
        if (const auto cuoc = cuoc_with_key(key, rules)) longest = {cuoc, at - from + 1};
    }
    return longest;
}

/// Reads a call in each of the ways that it can be read, the usual one first.
class CallReader {
public:
    CallReader(std::string_view text, const Rules& rules) : text_(text), rules_(rules) {
        check_length(text);
        tokens_ = tokens_of(text);
        has_accents_ =
            std::ranges::any_of(tokens_, [](const Token& each) { return each.spelling.tone != 0; });
        for (const Cuoc cuoc : CuocIn{rules.every_cuoc() & kHouseCuoc}) {
            own_phrases_.push_back({cuoc_set(cuoc), rules.pictures[cuoc].name});
        }
    }

    CuocCounts read() {
        CuocCounts counts{};
        at_ = choices_made_ = 0;
        while (next().kind != Kind::End) {
            if (is_break(next()) && matches(at_).empty()) {
                ++at_;
            } else {
                read_item(counts);
            }
        }
        return counts;
    }

    /// Makes `read` take the next way, if there is one.
    bool try_another() {
        choices_.resize(choices_made_);
        while (!choices_.empty() && ++choices_.back().taken == choices_.back().count)
            choices_.pop_back();
        return !choices_.empty();
    }

    /// Why the text must be refused, unless a hand shows what it means.
    std::optional<Error> doubt;
    /// Whether a name was read across a separator, where the caller may have meant two.
    bool spans_break = false;

private:
    struct Match {
        CuocSet cuoc;
        std::size_t size;
        bool usual = true;
        bool exact = true;  ///< Its first word has all its accents.
    };

    struct Choice {
        std::size_t taken;
        std::size_t count;
    };

    const Token& next() const { return tokens_[at_]; }

    std::size_t past_breaks(std::size_t at) const {
        return static_cast<std::size_t>(after_breaks(&tokens_[at]) - tokens_.data());
    }

    std::size_t choose(std::size_t count) {
        if (count == 1) return 0;
        if (choices_made_ == choices_.size()) choices_.push_back({0, count});
        return choices_[choices_made_++].taken;
    }

    /// One cước with its count: `tôm`, `đôi tôm`, `có 2 chíu`, `ù chì`, `虾×2`.
    void read_item(CuocCounts& counts) {
        std::vector<Match> found = matches(at_);
        const auto is_name = [&] { return !found.empty() && found.front().usual; };
        for (const Spelling& lead : {CHANFAST_SPELLING("ù"), CHANFAST_SPELLING("có")}) {
            if (next().spelling.spells(lead) && !is_name() &&
                is_word(tokens_[past_breaks(at_ + 1)]) && choose(found.empty() ? 1 : 2) == 0) {
                at_ = past_breaks(at_ + 1);
                found = matches(at_);
            }
        }
        std::optional<std::int64_t> before;
        if (found.empty() || (bon_may_be_four() && choose(2) == 1)) {
            before = take_count();
            found = matches(at_);
        }
        if (found.empty()) refuse_unknown();
        // A shorter name is another reading only if what it leaves is something too.
        const Match first = found.front();
        found.erase(std::remove_if(found.begin() + 1, found.end(),
                                   [&](const Match& each) {
                                       return each.usual && (each.size == first.size ||
                                                             !can_go_on(at_ + each.size));
                                   }),
                    found.end());
        const Match taken = found[choose(found.size())];
        spans_break |= std::any_of(&next(), &next() + taken.size, is_break);
        at_ += taken.size;
        const std::int64_t count = before ? *before : take_times();
        for (const Cuoc cuoc : CuocIn{taken.cuoc}) counts[static_cast<std::size_t>(cuoc)] += count;
    }

    /// In a text that has accents, `bạch thủ chi` does not end in chì.
    bool can_go_on(std::size_t at) const {
        return std::ranges::any_of(matches(past_breaks(at)),
                                   [&](const Match& each) { return each.exact || !has_accents_; });
    }

    /// The names that start at a token: the usual ones first, and of those the longest.
    std::vector<Match> matches(std::size_t at) const {
        const Token& token = tokens_[at];
        std::vector<Match> found;
        // A long key, such as `hoa_roi_cua_phat`, is a name with underscores for its spaces.
        std::string spaced(is_key(token) ? token.text : "");
        std::ranges::replace(spaced, '_', ' ');
        const std::vector<Token> parts = is_key(token) ? tokens_of(spaced) : std::vector<Token>();
        if (const auto [cuoc, size] = key_at(&token, rules_);
            cuoc && (is_key(token) || contains(kHouseCuoc, *cuoc))) {
            found.push_back({cuoc_set(*cuoc), size});
        }
        for (const std::vector<Phrase>* phrases : {&own_phrases_, &built_in_phrases()}) {
            for (const Phrase& phrase : *phrases) {
                const std::size_t size = phrase.size_at(parts.empty() ? &token : parts.data());
                if (size == 0 || (!parts.empty() && size != parts.size() - 1)) continue;
                found.push_back({phrase.cuoc, parts.empty() ? size : 1, phrase.usual,
                                 token.spelling == phrase.words[0].spelling});
            }
        }
        sort_few(found, [](const Match& each) {
            return std::tuple(!each.usual, ~each.size, !each.exact, each.cuoc);
        });
        return found;
    }

    /// Without its accents, `bon tom` is four tôm or else a bòn and a tôm. Among keys it is a key.
    bool bon_may_be_four() {
        if (next().spelling != CHANFAST_SPELLING("bon") || std::ranges::any_of(tokens_, is_key))
            return false;
        const std::vector<Match> after = matches(at_ + 1);
        if (after.empty() || (after[0].cuoc & kRepeatable & ~cuoc_set(Cuoc::Bon)) == 0)
            return false;
        if (!doubt) {
            doubt = error_at(Errc::Ambiguous, text_, next().text, "bon_or_four");
        }
        return true;
    }

    std::optional<std::int64_t> take_count() {
        const std::string_view start = next().text;
        const auto number = std::ranges::find_if(kNumbers, [this](const auto& each) {
            return next().spelling.spells(peek_token(each.first).spelling);
        });
        std::int64_t count = 0;
        if (number != kNumbers.end()) {
            count = number->second;
            ++at_;
        } else if (next().kind == Kind::Digit) {
            count = take_digits();
        } else {
            return std::nullopt;
        }
        if (next().kind == Kind::End || is_break(next())) {
            refuse(Errc::Malformed, text_, join(start, tokens_[at_ - 1].text),
                   "count_without_cuoc");
        }
        return count;
    }

    /// The count after a name, as in `tôm x2`, or else 1.
    std::int64_t take_times() {
        const bool times = next().first == U'×' || (next().first == 'x' && next().text.size() == 1);
        if (!times || tokens_[at_ + 1].kind != Kind::Digit) return 1;
        ++at_;
        return take_digits();
    }

    std::int64_t take_digits() {
        constexpr std::int64_t kTooMany = 1000;
        std::string_view digits = next().text.substr(0, 0);
        std::int64_t count = 0;
        for (; next().kind == Kind::Digit && next().text.data() == digits.data() + digits.size();
             ++at_) {
            count = std::min((10 * count) + (next().first - '0'), kTooMany);
            digits = join(digits, next().text);
        }
        if (count == 0 || count == kTooMany) {
            refuse(Errc::InvalidCall, text_, digits, "impossible_count");
        }
        return count;
    }

    /// The next words, up to `most` of them and past no break but a hyphen, as in `bạch-thủ`.
    std::string_view next_words(std::size_t most) const {
        std::size_t last = at_;
        const auto is_hyphen = [&](const Token& token) {
            return token.first == '-' &&
                   join(tokens_[last].text, token.text).size() == tokens_[last].text.size() + 1;
        };
        for (std::size_t count = 1; count < most && !is_key(next()); ++count) {
            const std::size_t following = last + (is_hyphen(tokens_[last + 1]) ? 2 : 1);
            if (!is_word(tokens_[following])) break;
            last = following;
        }
        return join(next().text, tokens_[last].text);
    }

    [[noreturn]] void refuse_unknown() const {
        if (!is_word(next())) refuse_stray(text_, next());
        const auto distance = [this](const Phrase& each) {
            return unlikeness(next_words(each.words.size() - 1), each.name);
        };
        const Phrase* nearest = &built_in_phrases().back();
        for (const std::vector<Phrase>* phrases : {&own_phrases_, &built_in_phrases()}) {
            for (const Phrase& each : *phrases) {
                if (each.makes_a_hint() && distance(each) < distance(*nearest)) nearest = &each;
            }
        }
        if (distance(*nearest) >= kUnlike) {
            refuse(Errc::UnknownWord, text_, next().text, "unknown_cuoc");
        }
        const std::string_view meant =
            is_key(next()) ? key_of(*CuocIn{nearest->cuoc}, rules_) : nearest->name;
        throw error_at(Errc::UnknownWord, text_, next_words(nearest->words.size() - 1),
                       "unknown_word", {{"nearest", printable(meant)}});
    }

    std::string_view text_;
    const Rules& rules_;
    std::vector<Token> tokens_;
    std::vector<Phrase> own_phrases_;
    bool has_accents_ = false;
    std::size_t at_ = 0;
    std::vector<Choice> choices_;
    std::size_t choices_made_ = 0;
};

std::string format_cuoc(Cuoc cuoc, Word count, Style style, const Rules& rules) {
    const std::string_view name = name_of(cuoc, style, rules);
    std::string out(name);
    if (style == Style::Short) {
        for (Word i = 1; i < count; ++i) out.append(" ").append(name);
        return out;
    }
    if (count == 1) return out;
    if (style == Style::Chinese) return out + "×" + std::to_string(count);
    // A count takes the place of "có": "có chíu", but "2 chíu".
    const std::string_view others = facts_of(cuoc).others;
    return std::to_string(count).append(" ").append(
        name.starts_with("có ") ? others.substr(0, others.find(';')) : name);
}

}  // namespace

Call parse_call(std::string_view text, const Rules& rules, const Call& held) {
    // Enough for six places in one call that can each be read in two ways.
    constexpr int kMostReadings = 64;
    CallReader reader(text, rules);
    std::optional<Error> refusal;
    std::optional<Call> usual;
    std::optional<Score> best;
    int readings = 0;
    do {
        try {
            const Call call = make_call(reader.read(), rules);
            if (!usual) usual = call;
            if (held == Call{}) break;
            if (!allows(held, call, rules)) continue;
            if (readings == 0 && !reader.doubt && !reader.spans_break) return call;
            const Word total = price(as_judged(held, call, rules), rules).total;
            if (!best || total > best->total) best = {call, 0, 0, total};
        } catch (const Error& error) {
            if (!refusal) refusal = error;
        }
    } while (++readings < kMostReadings && reader.try_another());

    if (best) return best->call;
    if (reader.doubt) throw Error(*reader.doubt);
    if (!usual) throw Error(refusal.value());
    return *usual;
}

std::optional<std::vector<Cuoc>> cuoc_keys_in(std::string_view text, const Rules& rules) {
    const std::vector<Token> tokens = tokens_of(text);
    std::vector<Cuoc> keys;
    for (const Token* at = tokens.data(); at->kind != Kind::End;) {
        const auto [cuoc, size] = key_at(at, rules);
        if (!cuoc || join(at->text, at[size - 1].text) != key_of(*cuoc, rules)) return std::nullopt;
        keys.push_back(*cuoc);
        at += size;
    }
    return keys;
}

bool names_only(std::string_view text, Cuoc cuoc, const Rules& rules) {
    const auto reading = [](std::string_view call, const Rules& under) {
        try {
            return parse_call(call, under);
        } catch (const Error&) {
            return Call{};
        }
    };
    // Beside a cước, a text that is only a count or a word such as `có` is a call too.
    return !std::ranges::any_of(text, [](char c) { return (c & 0xE0) == 0; }) &&
           reading(std::string(text) + " tôm", with_every_cuoc_on()) == Call{} &&
           reading("tôm " + std::string(text), with_every_cuoc_on()) == Call{} &&
           reading(text, rules) == Call{cuoc_set(cuoc), 0};
}

std::string_view name_of(Cuoc cuoc, Style style, const Rules& rules) {
    if (style == Style::Short) return key_of(cuoc, rules);
    if (contains(kHouseCuoc, cuoc)) return rules.pictures[cuoc].name;
    const CuocFacts& facts = facts_of(cuoc);
    return style == Style::Chinese && !facts.chinese.empty() ? facts.chinese : facts.vietnamese;
}

std::string format_call(const Call& call, const Rules& rules, Style style) {
    constexpr std::array<std::string_view, 3> kSeparators{" ", ", ", "，"};
    std::string out;
    for (const Cuoc cuoc : CuocIn{call.named}) {
        if (!out.empty()) out += kSeparators.at(static_cast<std::size_t>(style));
        out += format_cuoc(cuoc, call[cuoc], style, rules);
    }
    return out;
}

}  // namespace chanfast
