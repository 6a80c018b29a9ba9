// A frame's answers as an array of Arrow's C data interface.
#include "eval/write.hpp"

namespace chanfast::eval {
namespace {

using Bytes = std::shared_ptr<Output>;

/// An array and its type. It is handed over as two trees of Arrow's structures, and any part of
/// those may outlive the others.
struct Node {
    const char* format;
    std::size_t length;
    std::vector<Bytes> buffers{};  ///< The first, which says where there are values, may be null.
    std::vector<Node> children{};
    std::string name = "item";
    std::size_t offset = 0;
};

template <class Struct>
struct Exported {
    std::string name;
    std::vector<Bytes> buffers;
    std::vector<const void*> addresses{};
    std::vector<Struct> children{};
    std::vector<Struct*> pointers{};
};

template <class Struct>
void hand_over(const Node& node, Struct& out) {
    auto* const own = new Exported<Struct>{node.name, {}};
    own->children.resize(node.children.size());
    for (std::size_t i = 0; i < node.children.size(); ++i)
        hand_over(node.children[i], *own->pointers.emplace_back(&own->children[i]));
    out = {};
    out.child_count = std::ssize(node.children);
    out.children = own->pointers.data();
    out.private_data = own;
    out.release = [](Struct* self) {
        const std::unique_ptr<Exported<Struct>> held(
            static_cast<Exported<Struct>*>(self->private_data));
        for (Struct& child : held->children) {
            if (child.release != nullptr) child.release(&child);
        }
        self->release = nullptr;
    };
    if constexpr (std::is_same_v<Struct, batch::arrow::Schema>) {
        constexpr std::int64_t kNullable = 2;
        out.format = node.format;
        out.name = own->name.c_str();
        out.flags = kNullable;
    } else {
        for (const Bytes& bytes : own->buffers = node.buffers)
            own->addresses.push_back(bytes ? bytes->text().data() : nullptr);
        out.length = static_cast<std::int64_t>(node.length);
        out.offset = static_cast<std::int64_t>(node.offset);
        out.null_count = node.buffers[0] ? -1 : 0;
        out.buffer_count = std::ssize(node.buffers);
        out.buffers = own->addresses.data();
    }
}

/// Room for so many items, and for a few more to be written past them.
template <class Item>
std::pair<Bytes, Item*> new_items(std::size_t count) {
    auto bytes = std::make_shared<Output>((count * sizeof(Item)) + CardSpeller::kRoom);
    return {bytes, reinterpret_cast<Item*>(bytes->room(0))};
}

/// Packs bytes that are 0 or 1 into bits.
template <class Byte>
Bytes bits_of(std::size_t rows, Byte byte) {
    std::vector<std::uint8_t> room(rows + 8);
    std::uint8_t* const flags = room.data();
    for (std::size_t row = 0; row < rows; ++row) flags[row] = byte(row);
    const auto [bytes, out] = new_items<std::uint8_t>(rows / 8);
    // The product has the lowest bit of each of eight bytes in its top byte.
    for (std::size_t i = 0; 8 * i < rows; ++i)
        out[i] = static_cast<std::uint8_t>(
            batch::load_as<std::uint64_t>(&flags[8 * i]) * 0x0102040810204080 >> 56);
    return bytes;
}

Bytes presence_of(std::span<const Presence> states) {
    if (all_given(states)) return nullptr;
    return bits_of(states.size(), [=](std::size_t row) { return states[row] == Presence::Given; });
}

template <class Item>
Bytes numbers_of(const Answer& answer) {
    const auto [bytes, out] = new_items<Item>(answer.low.size());
    for (std::size_t row = 0; row < answer.low.size(); ++row)
        out[row] =
            static_cast<Item>(sizeof(Item) > sizeof(Word) ? answer.number(row) : answer.low[row]);
    return bytes;
}

/// The offsets and the data of what `spell(out, row)` writes, in items of `unit` bytes.
template <class Spell>
std::pair<Bytes, Bytes> spelled(std::size_t rows, std::size_t unit, const Spell& spell) {
    const auto [offsets, ends] = new_items<std::int32_t>(rows);
    auto data = std::make_shared<Output>(rows + 1);
    ends[0] = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        spell(*data, row);
        if (!std::in_range<std::int32_t>(data->size()))
            throw Error(Errc::TooLarge, "a column takes over 2 GiB in one batch of rows");
        ends[row + 1] = static_cast<std::int32_t>(data->size() / unit);
    }
    return {offsets, data};
}

/// A text as Arrow views it, which is in place when it is so short.
struct View {
    std::int32_t size = 0;
    std::array<char, 12> text{};
};

const auto kItemViews = [] {
    std::array<View, CardItems::kCodes> views;
    for (std::size_t code = 0; code < views.size(); ++code) {
        const std::string text = CardItems::text(code);
        views[code].size = static_cast<std::int32_t>(text.size());
        std::ranges::copy(text, views[code].text.begin());
    }
    return views;
}();

Node views_of(std::span<const std::uint8_t> codes) {
    const auto [bytes, views] = new_items<View>(codes.size());
    std::ranges::transform(codes, views, [](std::uint8_t code) { return kItemViews[code]; });
    return {"vu", codes.size(), {nullptr, bytes, std::make_shared<Output>(1)}};
}

Node texts_of(std::span<const std::uint8_t> codes, std::size_t longest) {
    const auto [offsets, ends] = new_items<std::int32_t>(codes.size());
    const auto [bytes, text] = new_items<char>(codes.size() * longest);
    std::int32_t size = ends[0] = 0;
    for (std::int32_t* end = ends; const std::uint8_t code : codes) {
        std::memcpy(text + size, kItemViews[code].text.data(), 8);
        *++end = size += kItemViews[code].size;
    }
    return {"u", codes.size(), {nullptr, offsets, bytes}};
}

/// The items of all rows are listed first, so that no loop's length depends on one row's cards.
template <class Offset>
Node list_of_cards(const Answer& answer) {
    const std::size_t rows = answer.low.size();
    const Type type = answer.field.type;
    const CardItems& items = CardItems::of(type);
    const auto [offsets, ends] = new_items<Offset>(rows);
    const auto [listed, codes] = new_items<char>(rows * kKinds);
    const Presence* const states = answer.states.data();
    const Word* const sets = answer.low.data();
    const Word* const twice = answer.high.data();
    char* end = codes;
    ends[0] = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        const Word given = truth(states[row] == Presence::Given);
        end = items.put(end, sets[row] & given, twice[row] & given);
        ends[row + 1] = static_cast<Offset>(end - codes);
    }
    const std::span all(reinterpret_cast<const std::uint8_t*>(codes),
                        static_cast<std::size_t>(end - codes));
    if (sizeof(Offset) == 8) return {"+L", rows, {nullptr, offsets}, {views_of(all)}};
    const std::size_t longest = type == Type::Cards ? 2 : type == Type::Ca ? 5 : 8;
    return {"+l", rows, {nullptr, offsets}, {texts_of(all, longest)}};
}

Node struct_of_counts(const Frame& frame, const Answer& answer,
                      std::span<const std::string> house_keys) {
    const std::size_t rows = answer.low.size();
    const auto counts = std::make_shared<Output>(write_counts(frame, answer, house_keys));
    Node node{"+s", rows, {nullptr}};
    for (std::size_t i = 0; i < kCuocCount + house_keys.size(); ++i) {
        const std::string_view key =
            i < kCuocCount ? kCuocFacts[i].key : house_keys[i - kCuocCount];
        node.children.push_back({"c", rows, {nullptr, counts}, {}, std::string(key), i * rows});
    }
    return node;
}

Node values_of(const Frame& frame, const Answer& answer, std::span<const std::string> house_keys,
               bool views) {
    const std::size_t rows = answer.low.size();
    switch (answer.field.type) {
        case Type::Flag:
            return {
                "b", rows, {nullptr, bits_of(rows, [flags = answer.low.data()](std::size_t row) {
                                return flags[row] != 0;
                            })}};
        case Type::Small: return {"s", rows, {nullptr, numbers_of<std::int16_t>(answer)}};
        case Type::Points: return {"i", rows, {nullptr, numbers_of<std::int32_t>(answer)}};
        case Type::Integer: return {"l", rows, {nullptr, numbers_of<std::int64_t>(answer)}};
        case Type::Real: return {"g", rows, {nullptr, numbers_of<std::int64_t>(answer)}};
        case Type::Cards:
        case Type::Ca:
        case Type::BaDau:
            return views ? list_of_cards<std::int64_t>(answer)
                         : list_of_cards<std::int32_t>(answer);
        case Type::Call: return struct_of_counts(frame, answer, house_keys);
        default: break;
    }
    const std::size_t unit = answer.field.type == Type::Numbers ? sizeof(std::int32_t) : 1;
    const auto [offsets, data] = spelled(rows, unit, [&](Output& out, std::size_t row) {
        if (answer.has(row)) out << answer.text(row);
    });
    if (unit == 1) return {"u", rows, {nullptr, offsets, data}};
    return {"+l", rows, {nullptr, offsets}, {{"i", data->size() / unit, {nullptr, data}}}};
}

Node texts_of(const Frame& frame, const Input& input) {
    std::vector<Presence> states(frame.origins.size());
    const auto [offsets, data] = spelled(states.size(), 1, [&](Output& out, std::size_t row) {
        if (spell_plainly(out, input.column, frame.origins[row])) states[row] = Presence::Given;
    });
    return {"u", states.size(), {presence_of(states), offsets, data}, {}, ""};
}

/// With the cước as a constant, the compiler counts many rows at once.
template <std::size_t Code>
void count_cuoc(const Word* __restrict named, const Word* __restrict repeats, std::size_t rows,
                char* __restrict out) {
    for (std::size_t row = 0; row < rows; ++row)
        out[(Code * rows) + row] =
            static_cast<char>(Call{named[row], repeats[row]}[static_cast<Cuoc>(Code)]);
    if constexpr (Code + 1 < kCuocCount) count_cuoc<Code + 1>(named, repeats, rows, out);
}

}  // namespace

Output write_counts(const Frame& frame, const Answer& calls,
                    std::span<const std::string> house_keys) {
    const std::size_t rows = calls.low.size();
    const std::size_t size = (kCuocCount + house_keys.size()) * rows;
    Output out(size + 1);
    char* const counts = out.room(size);
    count_cuoc<0>(calls.low.data(), calls.high.data(), rows, counts);
    std::fill(counts + (kCuocCount * rows), counts + size, 0);
    for (std::size_t row = 0; !frame.house_rules.empty() && row < rows; ++row) {
        for (const Cuoc cuoc : CuocIn{calls.has(row) ? calls.low[row] & kHouseCuoc : 0}) {
            const auto key = std::ranges::find(house_keys, key_of(cuoc, frame.rules_at(row)));
            if (key == house_keys.end())
                throw Error(Errc::BadFile, "the log changed while it was being read");
            counts[((kCuocCount + static_cast<std::size_t>(key - house_keys.begin())) * rows) +
                   row] = 1;
        }
    }
    out.end_at(counts + size);
    return out;
}

void write_arrow(const Frame& frame, std::span<const std::size_t> texts,
                 std::span<const std::string> named, std::span<const std::string> house_keys,
                 bool views, batch::arrow::Schema& schema, batch::arrow::Data& data) {
    Node all{"+s", frame.origins.size(), {nullptr}, {}, ""};
    for (const std::size_t index : texts)
        all.children.push_back(texts_of(frame, frame.columns.at(index)));
    for (const Answer& answer : frame.answers) {
        if (!answer.wanted || std::ranges::count(named, answer.field.name) == 0) continue;
        Node& node = all.children.emplace_back(values_of(frame, answer, house_keys, views));
        node.buffers[0] = presence_of(answer.states);
        node.name = answer.field.name;
    }
    hand_over(all, schema);
    hand_over(all, data);
}

}  // namespace chanfast::eval
