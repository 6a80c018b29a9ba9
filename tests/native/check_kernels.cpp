// Usage: check_kernels CASES_FOLDER FASTEST_KERNEL
//
// Runs the conformance cases through the scalar engine and then through every kernel, in every form
// of input and at every length of tail, with the input ending at a page that cannot be read.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <span>
#include <utility>

#include "hand/discards.hpp"
#include "support.hpp"
#include "text/rules.hpp"
#include "text/text.hpp"

namespace {

using namespace chanfast;
using namespace checks;

template <class Item>
class Guarded {
public:
    explicit Guarded(const std::vector<Item>& items)
        : page_(static_cast<std::size_t>(sysconf(_SC_PAGESIZE))),
          room_(((items.size() * sizeof(Item) / page_) + 1) * page_),
          start_(static_cast<char*>(mmap(nullptr, room_ + page_, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
          data_(reinterpret_cast<Item*>(start_ + room_) - items.size()) {
        expect(mprotect(start_ + room_, page_, PROT_NONE) == 0, "making a guard page");
        std::ranges::copy(items, data_);
    }
    Guarded(const Guarded&) = delete;
    Guarded& operator=(const Guarded&) = delete;
    ~Guarded() { munmap(start_, room_ + page_); }

    const Item* data() const { return data_; }

private:
    std::size_t page_;
    std::size_t room_;
    char* start_;
    Item* data_;
};

struct Case {
    Hand hand;
    Occasion occasion;
};

const json::Value& field(const json::Value& object, std::string_view key) {
    const json::Value* value = json::find(object.object("a case"), key);
    if (value == nullptr) throw Error(Errc::BadFile, "a case lacks " + std::string(key));
    return *value;
}

bool has(const json::Value& object, std::string_view key) {
    const json::Value* value = json::find(object.object("a case"), key);
    return value != nullptr && !value->is<std::nullptr_t>();
}

/// Checks the scalar engine against a file of cases, and adds them to `cases`.
void read_cases(const std::string& path, std::vector<Case>& cases) {
    std::ifstream file(path);
    expect(file.is_open(), "opening " + path);
    for (std::string line; std::getline(file, line);) {
        const json::Value given = json::parse(line);
        const json::Value& wanted = field(given, "expect");
        const auto figure = [&](const char* key, Word otherwise) {
            return has(wanted, key) ? field(wanted, key).integer(key) : otherwise;
        };
        const Hand hand = parse_hand(field(given, "hand").string("hand"));
        Occasion occasion;
        if (has(given, "source")) {
            if (has(given, "card")) occasion.card = parse_card(field(given, "card").string("card"));
            occasion = {occasion.card, source_with_key(field(given, "source").string("source")),
                        has(given, "thong"), has(given, "dia_u"), has(given, "pha_thien")};
            const auto won = score(hand, occasion, read_rules(field(given, "rules")));
            expect(won.value_or(Score{}).total == figure("total", 0), line);
        } else {
            expect(distance(hand) == figure("distance", kNoDistance), line);
            const bool full = hand.size() == kFullSize;
            occasion = {first_of(full ? hand.concealed.held() : ~hand.exhausted()),
                        Source::OwnDraw};
        }
        cases.push_back({hand, occasion});
    }
}

void check_discards(std::span<const Case> cases, const batch::Hands& hands) {
    constexpr std::size_t kTop = 4;
    const Rules rules = preset("san_dinh");
    const std::size_t rows = cases.size();
    std::vector<Counts> seen;
    Bytes counts(rows * kKinds);
    for (std::size_t row = 0; row < rows; ++row) {
        const Counts rest = cases[row].hand.cards().rest_of_deck();
        const auto some = static_cast<CardSet>(row * 0x9E3779B9);
        seen.push_back({rest.ones & some, rest.twos & (some >> 3), rest.fours & (some >> 6)});
        batch::write_counts(seen.back(), &counts[row * kKinds]);
    }
    Bytes cards(kTop * rows);
    Bytes distances(kTop * rows);
    Bytes live(kTop * rows);
    batch::discards(hands, matrix(Guarded(counts).data(), rows, kKinds), rules,
                    {cards.data(), distances.data(), live.data(), kTop, rows});

    for (std::size_t row = 0; row < rows; ++row) {
        const Hand& hand = cases[row].hand;
        auto ranked = rank_discards(hand, unseen_beside(hand, seen[row]), rules.wide_chi);
        ranked.resize(kTop, kNoDiscard);
        for (std::size_t at = row; const RankedDiscard& each : ranked) {
            if (Card{cards[at]} != each.card || distances[at] != each.distance ||
                live[at] != each.live)
                expect(false, "the discards of " + format_hand(hand));
            at += rows;
        }
    }
}

void check_answers(std::span<const Case> cases, const batch::Hands& hands) {
    const Rules rules = preset("san_dinh");
    const std::size_t rows = cases.size();
    const auto column = [&](auto member) {
        Bytes bytes;
        for (const Case& each : cases)
            bytes.push_back(static_cast<std::uint8_t>(each.occasion.*member));
        return Guarded(bytes);
    };
    const std::array context{column(&Occasion::card), column(&Occasion::source),
                             column(&Occasion::thong), column(&Occasion::dia_u),
                             column(&Occasion::pha_thien)};
    const auto array = [&](std::size_t i) {
        return batch::Column::numbers(batch::Array::of_bytes(context.at(i).data()), rows);
    };
    const bool full = cases.front().hand.size() == kFullSize;

    ScoreColumns scores(rows);
    Bytes distances(rows);
    Bytes wins(rows);
    std::vector<CardSet> waited(rows);
    batch::score(hands, {array(0), array(1), array(2), array(3), array(4)}, rules, scores.out());
    batch::distance(hands, distances.data());
    full ? batch::is_win(hands, wins.data()) : batch::waits(hands, rules, waited.data());

    for (std::size_t row = 0; row < rows; ++row) {
        const auto& [hand, occasion] = cases[row];
        const bool right =
            scores[row] == score(hand, occasion, rules).value_or(Score{}) &&
            distances[row] == distance(hand) &&
            (full ? wins[row] == (is_win(hand) & 1) : waited[row] == waits(hand, rules.wide_chi));
        if (!right) expect(false, format_hand(hand));
    }
    // Ranking one by one is slow under an emulator, so the long runs are left to one length.
    if (full && (rows < 64 || rows > 4096)) check_discards(cases, hands);
}

/// Every value in every column of the last row must be judged as the scalar engine judges it.
void check_refusals(Bytes cards, const batch::Hands& good) {
    batch::Hands hands = good;
    hands.cards.values.data = cards.data();
    Bytes problems(hands.rows);
    for (std::uint8_t& item : std::span(cards).last(hands.cards.values.width)) {
        for (int step = 0; step < 256; ++step) {
            ++item;
            Errc wanted = Errc::Ok;
            try {
                batch::hand_at(hands, hands.rows - 1);
            } catch (const Error& error) {
                wanted = error.code;
            }
            batch::validate(hands, Sizes::Either, problems.data());
            expect(problems.back() == static_cast<int>(wanted), "validating a changed row");
        }
    }
}

template <class Item>
void check_by_columns(std::span<const Case> cases, const Bytes& cards, batch::Hands hands) {
    const std::size_t width = hands.cards.values.width;
    std::vector<Item> items(cards.size());
    for (std::size_t i = 0; i < cards.size(); ++i)
        items[(i % width * hands.rows) + (i / width)] = cards[i];
    const Guarded guarded(items);
    hands.cards.values = {guarded.data(), width, sizeof(Item),
                          static_cast<std::ptrdiff_t>(hands.rows * sizeof(Item)), sizeof(Item)};
    check_answers(cases, hands);
}

void check_forms(std::span<const Case> cases, bool melded) {
    const std::size_t rows = cases.size();
    const std::size_t id_width = cases.front().hand.size();
    const std::size_t meld_width = melded ? 10 : 0;
    Bytes counts;
    Bytes ids;
    Bytes melds;
    for (std::size_t row = 1; const auto& [hand, occasion] : cases) {
        for (const Card card : CardsIn{kAllCards})
            counts.push_back(static_cast<std::uint8_t>(hand.concealed[card]));
        for (const Card card : list_cards(hand.concealed))
            ids.push_back(static_cast<std::uint8_t>(card));
        for (const Meld meld : melds_of(hand.mat)) melds.push_back(static_cast<std::uint8_t>(meld));
        ids.resize(row * id_width, id_of(Card::None));
        melds.resize(row++ * meld_width);
    }

    for (const Style style : {Style::Short, Style::Vietnamese}) {
        if (style != Style::Short && rows > 64) continue;
        std::vector<std::string> texts;
        for (const Case& each : cases) texts.push_back(format_hand(each.hand, style));
        const TextColumn column(texts);
        batch::Hands hands = column.hands();
        const std::string_view bytes = hands.cards.buffers[0];
        const Guarded guarded(std::vector(bytes.begin(), bytes.end()));
        const std::string_view moved(guarded.data(), bytes.size());
        hands.cards.buffers = {&moved, 1};
        check_answers(cases, hands);
    }

    const Guarded guarded_melds(melds);
    for (const Bytes& cards : {counts, ids}) {
        const Guarded guarded(cards);
        const batch::Hands hands{rows, matrix(guarded.data(), rows, cards.size() / rows),
                                 matrix(guarded_melds.data(), rows, meld_width)};
        check_answers(cases, hands);
        if (rows == 3) check_refusals(cards, hands);
        check_by_columns<std::uint8_t>(cases, cards, hands);
        check_by_columns<std::int64_t>(cases, cards, hands);

        const std::size_t columns = batch::packed_columns(hands);
        std::vector<Word> words(columns * rows);
        batch::pack(hands, words.data());
        check_answers(cases, {.rows = rows, .packed = {Guarded(words).data(), columns, rows}});
    }
}

void check_kernel(const std::vector<Case>& cases) {
    for (const bool melded : {false, true}) {
        for (const int size : {kWaitingSize, kFullSize}) {
            std::vector<Case> alike;
            // Enough for some blocks to be read in place.
            for (std::size_t i = 0; alike.size() < 4200; i = (i + 1) % cases.size()) {
                const Hand& hand = cases[i].hand;
                if (std::cmp_equal(hand.size(), size) && (hand.mat != Mat{}) == melded)
                    alike.push_back(cases[i]);
            }
            check_forms(alike, melded);
            for (std::size_t tail = 1; tail <= 34; ++tail) {
                check_forms(std::span(alike).first(tail), melded);
                check_forms(std::span(alike).first(2048 + tail), melded);
            }
        }
    }
}

}  // namespace

int main(int count, char** arguments) try {
    expect(count == 3, "usage: check_kernels CASES_FOLDER FASTEST_KERNEL");
    expect(batch::kernel() == arguments[2],
           "the fastest kernel is " + std::string(batch::kernel()));
    std::vector<Case> cases;
    for (const char* name : {"/shapes.jsonl", "/scores.jsonl"})
        read_cases(arguments[1] + std::string(name), cases);
    for (const std::string_view kernel : batch::kernels()) {
        batch::set_kernel(kernel);
        check_kernel(cases);
        std::cout << kernel << ": " << cases.size()
                  << " cases, in every form and tail, are right\n";
    }
} catch (const std::exception& error) {
    expect(false, error.what());
}
