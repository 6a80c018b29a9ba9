#include "text/rules.hpp"

#include <algorithm>
#include <string>

#include "base/keys.hpp"
#include "base/order.hpp"
#include "hand/phrases.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

[[noreturn]] void refuse_rules(const std::string& why) { throw Error(Errc::BadRules, why); }

int read_limited(const json::Value& value, const std::string& place, int limit) {
    const std::int64_t number = value.integer(place);
    if (number < 0 || number > limit) {
        refuse_rules(place + " must be from 0 to " + std::to_string(limit) + ", not " +
                     quote_number(number));
    }
    return static_cast<int>(number);
}

int read_seats(const json::Value& value) {
    const std::int64_t seats = value.integer("seats");
    if (seats == kMaxSeats + 1) throw because(Errc::BadRules, "five_seats");
    if (seats < 2 || seats > kMaxSeats)
        throw because(Errc::BadRules, "player_count", {{"count", seats}},
                      "seats must be 2, 3 or 4");
    return static_cast<int>(seats);
}

FaultMode read_fault_mode(const json::Value& value) {
    const std::string& key = value.string("faults");
    if (const auto mode = find_key<FaultMode>(kFaultModes, key)) return *mode;
    refuse_rules("faults must be " + list_keys(kFaultModes) + ", not " + quote(key));
}

Price read_price(const json::Value& value, const std::string& place) {
    const json::Array& pair = value.array(place);
    if (pair.size() != 2) refuse_rules(place + " must be [points, dịch]");
    return {read_limited(pair[0], place + "[0]", kMaxPoints),
            read_limited(pair[1], place + "[1]", kMaxPoints)};
}

void read_points(PriceList& list, const std::string& key, const json::Value& value) {
    const std::optional<Cuoc> cuoc = cuoc_with_key(key);
    if (!cuoc) refuse_rules("points: no built-in cước has the key " + quote(key));
    const std::string place = "points." + key;
    // People write false. We write an empty list, so that a table sees one type under the key.
    if (value.is<bool>() ? value.boolean(place) : !value.array(place).empty()) {
        list.set(*cuoc, read_price(value, place));
    } else if (contains(kCanBeOff, *cuoc)) {
        list.turn_off(*cuoc);
    } else {
        refuse_rules(place + ": only phá thiên and the picture cước can be off");
    }
}

CardSet read_card(const json::Value& value, const std::string& place) {
    const std::string& text = value.string(place);
    try {
        return set_of(parse_card(text));
    } catch (const Error& error) {
        refuse_rules(place + ": " + error.what());
    }
}

std::pair<HousePicture, Price> read_picture(const std::string& key, const json::Value& value) {
    constexpr std::size_t kLongestKey = 32;
    constexpr std::size_t kLongestName = 200;
    if (key.empty() || key.size() > kLongestKey || key[0] < 'a' ||
        key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        refuse_rules(
            "pictures: a key is up to 32 small letters, digits and underscores, and "
            "starts with a letter, unlike " +
            quote(key));
    }
    HousePicture own{key, "", {}};
    std::optional<Price> price;
    for (const auto& [name, field] : value.object("pictures." + key)) {
        const std::string place = ("pictures." + key).append(".").append(name);
        if (name == "name") {
            own.name = field.string(place);
        } else if (name == "wins_on") {
            own.picture.wins_on = read_card(field, place);
        } else if (name == "laid" || name == "concealed") {
            CardSet& cards = name == "laid" ? own.picture.laid : own.picture.concealed;
            for (const json::Value& card : field.array(place)) cards |= read_card(card, place);
        } else if (name == "points") {
            price = read_price(field, place);
        } else {
            refuse_rules("pictures." + key + " has no field " + quote(name));
        }
    }
    if (own.name.empty() || own.picture.wins_on == 0 || !price) {
        refuse_rules("pictures." + key + " needs its name, wins_on and points");
    }
    if (own.name.size() > kLongestName)
        refuse_rules("pictures." + key + ".name is over 200 bytes long");
    if (own.picture.wins_on == set_of(Card::Chi)) {
        refuse_rules("pictures." + key +
                     ".wins_on: a picture needs bạch thủ, which no win on chi chi has");
    }
    return {std::move(own), *price};
}

void read_pictures(Rules& rules, const json::Object& given) {
    if (given.size() > kMostHousePictures) {
        refuse_rules("pictures: a house may have " + std::to_string(kMostHousePictures) +
                     " at most, not " + std::to_string(given.size()));
    }
    std::vector<std::pair<HousePicture, Price>> found;
    for (const auto& [key, value] : given) found.push_back(read_picture(key, value));
    sort_few(found, [](const auto& each) { return each.first.key; });

    for (const Cuoc cuoc : CuocIn{rules.every_cuoc() & kHouseCuoc}) rules.points.turn_off(cuoc);
    std::vector<HousePicture> all;
    for (auto& [picture, price] : found) {
        rules.points.set(house_cuoc(all.size()), price);
        all.push_back(std::move(picture));
    }
    rules.pictures = HousePictures(std::move(all));
    for (const Cuoc cuoc : CuocIn{rules.every_cuoc() & kHouseCuoc}) {
        const HousePicture& own = rules.pictures[cuoc];
        for (const std::string& name : {own.key, own.name}) {
            if (names_only(name, cuoc, rules)) continue;
            refuse_rules("pictures." + own.key + ": a call could not tell " + quote(name) +
                         " from other words");
        }
    }
}

CuocSet read_must_call(const json::Array& keys, const Rules& rules) {
    CuocSet set = 0;
    for (const json::Value& each : keys) {
        const std::string& key = each.string("each of must_call");
        const std::optional<Cuoc> cuoc = cuoc_with_key(key, rules);
        if (!cuoc) refuse_rules("must_call: no cước has the key " + quote(key));
        set |= cuoc_set(*cuoc);
    }
    return set;
}

void write_price(json::Writer& out, Price price) {
    out.begin_array();
    out.integer(price.points);
    out.integer(price.dich);
    out.end_array();
}

void read_field(Rules& rules, const std::string& key, const json::Value& value) {
    const auto flag = std::ranges::find(kRuleFlags, key, &RuleFlag::key);
    const auto number = std::ranges::find(kRuleNumbers, key, &RuleNumber::key);
    if (flag != kRuleFlags.end()) {
        rules.*flag->field = value.boolean(key);
    } else if (number != kRuleNumbers.end()) {
        rules.*number->field = read_limited(value, key, number->limit);
    } else if (key == "seats") {
        rules.seats = read_seats(value);
    } else if (key == "faults") {
        rules.faults = read_fault_mode(value);
    } else if (key == "points") {
        for (const auto& [cuoc, price] : value.object(key)) read_points(rules.points, cuoc, price);
    } else if (key == "pictures") {
        read_pictures(rules, value.is<std::nullptr_t>() ? json::Object{} : value.object(key));
    } else if (key != "must_call") {
        refuse_rules("the rules have no field " + quote(key));
    }
}

}  // namespace

Rules override_rules(Rules rules, const json::Object& fields) {
    // It may name pictures, whose codes change with them, so it is read last and by its keys.
    json::Array must_call;
    for (const Cuoc cuoc : CuocIn{rules.must_call})
        must_call.push_back({std::string(key_of(cuoc, rules))});
    for (const auto& [key, value] : fields) read_field(rules, key, value);
    const json::Value* given = json::find(fields, "must_call");
    rules.must_call =
        read_must_call(given != nullptr ? given->array("must_call") : must_call, rules);
    return rules;
}

Rules read_rules(const json::Value& value) {
    json::Object fields = value.object("rules");
    const json::Value* name = json::find(fields, "preset");
    const Rules rules = name != nullptr ? preset(name->string("preset")) : Rules{};
    std::erase_if(fields, [](const json::Member& field) { return field.key == "preset"; });
    return override_rules(rules, fields);
}

void write_rules(json::Writer& out, const Rules& rules) {
    out.begin_object();
    out.key("seats").integer(rules.seats);
    out.key("faults").string(kFaultModes.at(static_cast<std::size_t>(rules.faults)));
    for (const RuleFlag& flag : kRuleFlags) out.key(flag.key).boolean(rules.*flag.field);
    for (const RuleNumber& number : kRuleNumbers) out.key(number.key).integer(rules.*number.field);
    out.key("must_call").begin_array();
    for (const Cuoc cuoc : CuocIn{rules.must_call}) out.string(key_of(cuoc, rules));
    out.end_array();
    out.key("points").begin_object();
    for (const Cuoc cuoc : CuocIn{kBuiltInCuoc}) {
        if (rules.points.is_on(cuoc)) {
            write_price(out.key(key_of(cuoc)), rules.points[cuoc]);
        } else {
            out.key(key_of(cuoc)).begin_array();
            out.end_array();
        }
    }
    out.end_object();
    // Parquet cannot hold a mapping that is empty in every row.
    rules.pictures.size() != 0 ? write_pictures(out.key("pictures"), rules)
                               : out.key("pictures").null();
    out.end_object();
}

void write_pictures(json::Writer& out, const Rules& rules) {
    const auto write_list = [&](std::string_view key, CardSet cards) {
        out.key(key).begin_array();
        for (const Card card : CardsIn{cards}) out.string(short_form(card));
        out.end_array();
    };
    out.begin_object();
    for (const Cuoc cuoc : CuocIn{rules.every_cuoc() & kHouseCuoc}) {
        const auto& [key, name, picture] = rules.pictures[cuoc];
        out.key(key).begin_object();
        out.key("name").string(name);
        out.key("wins_on").string(short_form(first_of(picture.wins_on)));
        write_list("laid", picture.laid);
        write_list("concealed", picture.concealed);
        write_price(out.key("points"), rules.points[cuoc]);
        out.end_object();
    }
    out.end_object();
}

void write_callable_cuoc(json::Writer& out, const Rules& rules) {
    out.begin_array();
    for (const Cuoc cuoc : CuocIn{rules.points.enabled()}) {
        out.begin_object();
        out.key("key").string(key_of(cuoc, rules));
        out.key("name").string(name_of(cuoc, Style::Vietnamese, rules));
        out.key("chinese").string(name_of(cuoc, Style::Chinese, rules));
        out.key("most").integer(most_repeats(cuoc));
        write_price(out.key("points"), rules.points[cuoc]);
        out.key("picture").boolean(contains(kPictures, cuoc));
        out.key("must_call").boolean(contains(rules.must_call, cuoc));
        out.end_object();
    }
    out.end_array();
}

}  // namespace chanfast
