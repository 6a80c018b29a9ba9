// Going over a block, a register's worth of rows at a time.
#pragma once

#include <cstring>
#include <type_traits>

#include "batch/kernels/read_cards.hpp"
#include "batch/kernels/read_melds.hpp"

namespace chanfast::batch {

/// Where one register's worth of rows is, and how many rows the block has from there on.
template <class V>
struct Group {
    std::size_t in_block;
    std::size_t in_output;
    std::size_t left;

    template <class Item>
    CHANFAST_INLINE void write(Item* column, V value) const {
        if (left >= V::kLanes) [[likely]] {
            if constexpr (sizeof(Item) == 1) {
                store_bytes(value, column + in_output);
            } else {
                store(value, column + in_output);
            }
            return;
        }
        // Volatile keeps this from becoming memcpy. Any call would cost the loop its registers.
        std::array<Word, V::kLanes> lanes;  // NOLINT(*-member-init)
        store(value, lanes.data());
        volatile Item* to = column + in_output;
        for (std::size_t i = 0; i < left; ++i) to[i] = static_cast<Item>(lanes[i]);
    }
};

/// Runs `step(read(row), group)`, which writes answers and returns what it finds bad, over some
/// rows, and returns whether all were good. The driver pads the last group with copies of a real
/// row, so spare lanes raise no false alarm. The functions are copies, which nothing that the step
/// writes can change, so what they hold may stay in registers.
template <class V, class Read, class Step>
CHANFAST_FLATTEN bool run_step(const Block& block, std::size_t begin, std::size_t end,
                               const Read read, const Step step) {
    const std::size_t first = block.first;
    V bad(0);
    for (std::size_t row = begin; row < end; row += V::kLanes) {
        bad = bad | step(read(row), Group<V>{row, first + row, end - row});
    }
    return !any(bad);
}

/// Calls `visit(begin, end)` for each tile of a block, and returns whether all calls gave true.
template <class Visit>
CHANFAST_INLINE bool for_tiles(const Block& block, const Visit& visit) {
    bool good = true;
    for (std::size_t begin = 0; begin < block.rows; begin += kTileRows) {
        good &= visit(begin, block.rows - begin < kTileRows ? block.rows : begin + kTileRows);
    }
    return good;
}

template <class V>
CHANFAST_INLINE Rows<V> packed_at(const Packed& packed, std::size_t row, bool melded) {
    prefetch_after<1>(packed.words + row);
    const BasicHand<V> hand = from_columns<V>(
        [&](std::size_t column) { return V::load(packed.words + (column * packed.stride) + row); },
        melded);
    return {hand, hand.exhausted(), V(kFullSize) - hand.size(), V(0)};
}

/// Runs `visit(read)` with a function that reads the concealed cards of a register of rows. There
/// is one for each layout, so that what is known of it is a constant.
template <class V, bool Padded, class Visit>
CHANFAST_INLINE auto with_card_reader(const ByteRows cards, const Visit& visit) {
    if (cards.width == kFullSize && cards.stride == kFullSize) {
        return visit([cards](std::size_t row) {
            return read_ids<V, Padded>({cards.data, kFullSize, kFullSize}, row);
        });
    }
    if constexpr (Padded) {
        if (cards.width < 16 || (cards.width != kKinds && cards.is_interleaved()))
            return visit([cards](std::size_t row) { return read_ids<V, true, true>(cards, row); });
    }
    if (cards.width != kKinds) {
        return visit([cards](std::size_t row) {
            const std::size_t word_stride = Padded ? sizeof(Word) : cards.word_stride;
            return read_ids<V, Padded>({cards.data, cards.width, cards.stride, word_stride}, row);
        });
    }
    if (cards.is_interleaved()) {
        return visit([cards](std::size_t row) { return read_digits<V>(cards, row); });
    }
    return visit(
        [cards](std::size_t row) { return read_counts<V>({cards.data, kKinds, kKinds}, row); });
}

/// Reads the melds of a tile. A register with an unusual mat is read again after the loop, since a
/// branch in it would be mispredicted too often.
template <class V>
CHANFAST_FLATTEN void read_melds(const ByteRows melds, std::size_t begin, std::size_t end,
                                 Tile<V, Laid<V>>& tile) {
    std::array<std::size_t, kTileRows / V::kLanes> unusual;  // NOLINT(*-member-init)
    std::size_t count = 0;
    std::size_t row = begin;
    // Where the first two are unusual, the hands are not from play, and the rest will be too.
    for (; row < end && (count != 2 || row != begin + (2 * V::kLanes)); row += V::kLanes) {
        const Laid<V> laid = read_usual_melds<V>(melds, row);
        tile.at(row) = laid;
        unusual[count] = row;
        count += any(laid.unread) ? 1 : 0;
    }
    for (; row < end; row += V::kLanes) unusual[count++] = row;
    while (count > 0) {
        row = unusual[--count];
        tile.at(row) = read_any_melds<V>(melds, row);
    }
}

/// `run_step` on a tile that may have melds.
template <class V, class Step>
bool run_with_melds(const Block& block, std::size_t begin, std::size_t end, const Step step) {
    Tile<V, Laid<V>> laid;
    read_melds<V>(block.melds, begin, end, laid);
    return with_card_reader<V, true>(block.cards, [&](const auto& cards) {
        const auto read = [cards, &laid](std::size_t row) {
            return put_together(cards(row), laid.at(row));
        };
        return run_step<V>(block, begin, end, read, step);
    });
}

/// Reads the hands of a tile, from any form of input.
template <class V>
void read_tile(const Block& block, std::size_t begin, std::size_t end, Tile<V, Rows<V>>& tile) {
    const auto keep = [&tile](const Rows<V>& rows, const Group<V>& group) {
        tile.at(group.in_block) = rows;
        return V(0);
    };
    const auto fill = [&](const auto& read) { run_step<V>(block, begin, end, read, keep); };
    if (const Packed packed = block.packed; packed.columns != 0) {
        fill([packed](std::size_t row) {
            return packed_at<V>(packed, row, packed.columns == kMeldedColumns);
        });
    } else if (block.melded) {
        run_with_melds<V>(block, begin, end, keep);
    } else {
        with_card_reader<V, false>(block.cards, fill);
    }
}

/// Runs each step in turn on the `Rows` of each tile, and returns whether all rows were good.
template <class V, class... Steps>
bool sweep(const Block& block, const Steps&... steps) {
    Tile<V, Rows<V>> tile;
    const auto read = [&tile](std::size_t row) -> const Rows<V>& { return tile.at(row); };
    return for_tiles(block, [&](std::size_t begin, std::size_t end) {
        read_tile<V>(block, begin, end, tile);
        bool good = true;
        ((good &= run_step<V>(block, begin, end, read, steps)), ...);
        return good;
    });
}

/// The same for a step that takes `Shapes`. Such a step is short. Where reading is short too, they
/// share a loop, so that what the step does not use is never computed, nor, if packed, even read.
template <class V, class Step>
bool sweep_shapes(const Block& block, const Step& step) {
    const auto on_shapes = [step](const Rows<V>& rows, const Group<V>& group) {
        return step(rows.shapes(), group);
    };
    const auto run = [&](const auto& read) {
        return run_step<V>(block, 0, block.rows, read, on_shapes);
    };
    const Packed packed = block.packed;
    if (packed.columns == kPlainColumns) {
        return run([packed](std::size_t row) { return packed_at<V>(packed, row, false); });
    }
    if (packed.columns != 0) {
        return run([packed](std::size_t row) { return packed_at<V>(packed, row, true); });
    }
    if (!block.melded) return with_card_reader<V, false>(block.cards, run);

    if constexpr (requires { typename V::ShapeReader; }) {
        if (V::ShapeReader::takes(block)) {
            typename V::ShapeReader reader;
            const auto read = [&reader](std::size_t row) { return reader.at(row); };
            return for_tiles(block, [&](std::size_t begin, std::size_t end) {
                const bool good = reader.read(block, begin, end);
                return run_step<V>(block, begin, end, read, step) && good;
            });
        }
    }
    return for_tiles(block, [&](std::size_t begin, std::size_t end) {
        return run_with_melds<V>(block, begin, end, on_shapes);
    });
}

}  // namespace chanfast::batch
