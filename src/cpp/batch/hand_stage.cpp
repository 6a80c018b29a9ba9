#include "batch/hand_stage.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "text/skim.hpp"

namespace chanfast::batch {
namespace {

/// Lays out lists of `fewest` to `width` items as padded rows of that width. `items` are theirs
/// from the first list's on. Any other row is left to `odd(i, row)`. Returns false if offsets are
/// broken.
template <class Odd>
bool spread_lists(const Slice& slice, const std::uint8_t* items, std::uint8_t* out,
                  std::size_t fewest, std::size_t width, std::uint8_t padding, const Odd& odd) {
    const auto& [chunk, first, rows] = slice;
    const std::size_t begin = chunk.offset(first);
    const std::size_t count = chunk.offset(first + rows) - begin;
    for (std::size_t i = 0, done = 0; i < rows; ++i, out += width) {
        const std::size_t size = chunk.offset(first + i + 1) - begin - done;
        if (size > count - done) return false;
        if (chunk.present[first + i] && size >= fewest && size <= width) {
            std::memcpy(out, items + done, kOverread);
            std::memset(out + size, padding, kOverread);
        } else {
            odd(i, out);
        }
        done += size;
    }
    return true;
}

/// The items of some lists.
Slice items_of(const Slice& lists) {
    const std::size_t begin = lists.chunk.offset(lists.first);
    return {lists.chunk.children[0], begin, lists.chunk.offset(lists.first + lists.rows) - begin};
}

/// The code of the meld that two ids make, or that of none for padding.
std::uint8_t pair_code(const std::uint8_t* ids) {
    const Meld pair =
        kPairs[std::min<std::size_t>(ids[0], kKinds)][std::min<std::size_t>(ids[1], kKinds)];
    const bool known = (static_cast<int>(pair != Meld::None) |
                        static_cast<int>((ids[0] & ids[1]) == kNoCard)) != 0;
    return known ? static_cast<std::uint8_t>(pair) : kNeverValid;
}

std::uint8_t chiu_or_pair_code(const std::uint8_t* ids) {
    if ((ids[2] & ids[3]) == kNoCard) return pair_code(ids);
    const bool chiu = is_card_id(ids[0]) && std::count(ids, ids + kCopies, ids[0]) == kCopies;
    return chiu ? static_cast<std::uint8_t>(make_meld(MeldKind::Chiu, Card{ids[0]})) : kNeverValid;
}

void write_ids(const Counts& counts, std::uint8_t* out) {
    std::memset(out, kNoCard, kFullSize);
    for (const Card card : CardsIn{counts.held()})
        out = std::fill_n(out, counts[card], static_cast<std::uint8_t>(card));
}

/// Writes any row of melds the slow way.
void write_codes(const Column& melds, std::size_t row, std::span<std::uint8_t> out) {
    std::ranges::fill(out, 0);
    std::vector<std::int64_t> codes;
    try {
        add_meld_codes(codes, melds[row]);
    } catch (const Error&) {
        codes = {kNeverValid};
    }
    std::erase(codes, 0);
    if (codes.size() > out.size()) codes = {kNeverValid};
    std::ranges::transform(codes, out.begin(), to_byte<std::int64_t>);
}

/// Arrow's layouts each get a loop, in which the compiler knows all that `text_at` asks.
CHANFAST_FLATTEN void find_texts(const Slice slice, Text* __restrict out) {
    const auto find = [&] {
        for (std::size_t i = 0; i < slice.rows; ++i) out[i] = slice.chunk.text_at(slice.first + i);
    };
    // NOLINTBEGIN(bugprone-branch-clone)
    const bool whole = slice.chunk.present.data == nullptr;
    if (whole && slice.chunk.layout == Layout::Texts) {
        find();
    } else if (whole && slice.chunk.layout == Layout::TextViews) {
        find();
    } else {
        find();
    }
    // NOLINTEND(bugprone-branch-clone)
}

std::optional<Hand> hand_if_good(const Hands& hands, std::size_t row) {
    try {
        return hand_at(hands, row);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

Block HandStage::block(std::size_t first, std::size_t most) {
    if (hands_.packed.columns != 0)
        return {.first = first, .rows = most, .packed = packed(first, most)};

    const Slice melds = Slice::of(hands_.melds, first, Slice::of(hands_.cards, first, most).rows);
    const Slice cards = Slice::of(hands_.cards, first, melds.rows);
    std::optional<ByteRows> bytes = card_numbers_.matrix(cards);
    const bool melded = hands_.has_melds() || !bytes;
    if (!bytes) bytes = card_lists(cards, first);
    if (!bytes)
        return whole_hands({cards.chunk, cards.first, std::min(cards.rows, kMostTextRows)}, first);
    return {first, cards.rows, *bytes, hands_.has_melds() ? meld_codes(melds) : ByteRows{}, melded};
}

Packed HandStage::packed(std::size_t first, std::size_t rows) {
    const auto [words, columns, stride] = hands_.packed;
    const std::size_t padded = whole_groups(rows);
    if (padded == rows) return {words + first, columns, stride};

    auto* copy = reinterpret_cast<Word*>(cards_.room_for(columns * padded * sizeof(Word)));
    for (std::size_t column = 0; column < columns; ++column) {
        const Word* from = words + (column * stride) + first;
        std::fill_n(std::copy_n(from, rows, copy + (column * padded)), padded - rows, *from);
    }
    return {copy, columns, padded};
}

/// Lists that are mostly of 25 counts, or mostly of ids.
std::optional<ByteRows> HandStage::card_lists(const Slice& slice, std::size_t first) {
    if (!slice.chunk.has_lists()) return std::nullopt;
    const Slice numbers = items_of(slice);
    std::uint8_t* items = card_numbers_.items(numbers, slice.rows * kDeckSize, kNeverValid);
    if (items == nullptr) return std::nullopt;
    if (!hands_.has_melds()) std::replace(items, items + numbers.rows, kNoCard, kNeverValid);

    const bool counts = 2 * numbers.rows > slice.rows * (kFullSize + kKinds);
    const std::size_t width = counts ? kKinds : kFullSize;
    const auto odd = [&](std::size_t i, std::uint8_t* row) {
        std::memset(row, kNeverValid, width);
        if (!slice.chunk.present[slice.first + i]) return;
        if (const std::optional<Hand> hand = hand_if_good(hands_, first + i))
            (counts ? write_counts : write_ids)(hand->concealed, row);
    };
    std::uint8_t* out = cards_.room_for_rows(slice.rows, width);
    if (!spread_lists(slice, items, out, counts ? kKinds : 0, width, kNoCard, odd)) {
        return std::nullopt;
    }
    return with_whole_groups(out, slice.rows, width, width);
}

ByteRows HandStage::meld_codes(const Slice& slice) {
    const auto& [chunk, first, rows] = slice;
    if (chunk.layout == Layout::Matrix && chunk.values.kind == Array::Kind::Real)
        return meld_reals(slice);
    if (const auto codes = meld_numbers_.matrix(slice)) return *codes;
    if (const auto codes = meld_lists(slice)) return *codes;
    if (const auto codes = meld_cards(slice)) return *codes;

    std::uint8_t* out = melds_.room_for_rows(rows, kMeldStride);
    for (std::size_t i = 0; i < rows; ++i)
        write_codes(chunk, first + i, {out + (i * kMeldStride), kMeldStride});
    return with_whole_groups(out, rows, kMeldStride, kMeldStride);
}

/// Codes that are padded with NaN, as a frame holds them once one is missing.
ByteRows HandStage::meld_reals(const Slice& slice) {
    const Array values = slice.chunk.values;
    std::uint8_t* out = melds_.room_for_rows(slice.rows, values.width);
    values.with_item_type([&]<class Item>(Item) {
        std::uint8_t* to = out;
        for (std::size_t row = slice.first; row < slice.first + slice.rows; ++row) {
            for (std::size_t i = 0; i < values.width; ++i) {
                const Item code = load_as<Item>(values.address(row, i));
                *to++ = std::isnan(static_cast<double>(code)) ? 0 : to_byte(code);
            }
        }
    });
    return with_whole_groups(out, slice.rows, values.width, values.width);
}

/// Lists of codes.
std::optional<ByteRows> HandStage::meld_lists(const Slice& slice) {
    if (!slice.chunk.has_lists()) return std::nullopt;
    const Slice numbers = items_of(slice);
    const std::size_t width =
        numbers.rows > slice.rows * kMeldStride ? kMostMeldColumns : kMeldStride;
    const std::uint8_t* items = meld_numbers_.items(numbers, slice.rows * kDeckSize, 0);
    const auto odd = [&](std::size_t i, std::uint8_t* row) {
        write_codes(slice.chunk, slice.first + i, {row, width});
    };
    std::uint8_t* out = melds_.room_for_rows(slice.rows, width);
    if (items == nullptr || !spread_lists(slice, items, out, 0, width, 0, odd)) return std::nullopt;
    return with_whole_groups(out, slice.rows, width, width);
}

/// Ids in the shape (N, M, 2) or (N, M, 4).
std::optional<ByteRows> HandStage::meld_cards(const Slice& slice) {
    if (slice.chunk.layout != Layout::FixedLists) return std::nullopt;
    const Slice melds = items_of(slice);
    const std::size_t depth = melds.chunk.values.width;
    if (melds.chunk.layout != Layout::FixedLists || (depth != 2 && depth != kCopies)) {
        return std::nullopt;
    }
    const std::uint8_t* ids = meld_numbers_.items(items_of(melds), melds.rows * depth, kNoCard);
    if (ids == nullptr) return std::nullopt;

    const std::size_t width = slice.chunk.values.width;
    std::uint8_t* out = melds_.room_for_rows(slice.rows, width);
    for (std::size_t i = 0; i < melds.rows; ++i, ids += depth) {
        out[i] = depth == 2 ? pair_code(ids) : chiu_or_pair_code(ids);
    }
    melds.for_missing([out](std::size_t i) { out[i] = 0; });
    slice.for_missing([=](std::size_t i) { std::memset(out + (i * width), 0, width); });
    return with_whole_groups(out, slice.rows, width, width);
}

/// Each row is read in the quickest way that takes it: by the kernel, by `skim`, or as a cell.
Block HandStage::whole_hands(const Slice& slice, std::size_t first) {
    const std::size_t rows = slice.rows;
    texts_.resize(rows);
    if (!hands_.has_melds()) find_texts(slice, texts_.data());

    std::uint8_t* ids = cards_.room_for_rows(rows, kIdStride);
    std::uint8_t* melds = melds_.room_for_rows(rows, kMeldStride);
    const auto read =
        way_ < kernel_.read_short_form.size() ? kernel_.read_short_form[way_] : nullptr;
    if (read == nullptr) std::memset(ids, kNeverValid, rows * kIdStride);
    const bool all_read = read != nullptr && read(texts_.data(), rows, ids, melds);
    // A column is mostly in one spelling, so a way that leaves most rows is given up for a while.
    if (!all_read && read_rest(texts_, first, ids, melds) > rows / 2) ++way_;
    if (++text_blocks_ % 128 == 0) way_ = 0;
    return {first, rows, with_whole_groups(ids, rows, kFullSize, kIdStride),
            with_whole_groups(melds, rows, kMeldStride, kMeldStride), true};
}

/// Reads the rows that have kNeverValid among their ids, and returns how many they were.
std::size_t HandStage::read_rest(std::span<const Text> texts, std::size_t first, std::uint8_t* ids,
                                 std::uint8_t* melds) const {
    // NOLINTBEGIN(*-member-init)
    std::array<std::size_t, kMostTextRows> rows;
    std::array<Skimmed, kMostTextRows> skimmed;
    // NOLINTEND(*-member-init)
    std::array<std::string_view, kMostTextRows> rest;
    std::size_t count = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const std::uint8_t* own = ids + (i * kIdStride);
        if (*own != kNeverValid && std::memchr(own, kNeverValid, kFullSize) == nullptr) continue;
        rows[count] = i;
        rest[count++] = texts[i].text;
    }
    skim({rest.data(), count}, skimmed.data());
    for (std::size_t i = 0; i < count; ++i) {
        std::uint8_t* own_ids = ids + (rows[i] * kIdStride);
        std::uint8_t* own_melds = melds + (rows[i] * kMeldStride);
        std::memset(own_melds, 0, kMeldStride);
        if (skimmed[i].read) {
            std::memcpy(own_ids, skimmed[i].ids.data(), skimmed[i].ids.size());
            std::memcpy(own_melds, skimmed[i].melds.data(), skimmed[i].melds.size());
        } else if (const std::optional<Hand> hand = hand_if_good(hands_, first + rows[i])) {
            write_ids(hand->concealed, own_ids);
            write_melds(hand->mat, {own_melds, kMeldStride});
        }
    }
    return count;
}

}  // namespace chanfast::batch
