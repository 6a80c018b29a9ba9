#include "hand/rules.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "base/error.hpp"
#include "base/keys.hpp"
#include "base/once.hpp"
#include "base/order.hpp"
#include "base/random.hpp"

namespace chanfast {
namespace {

/// A hash with one more number in it.
constexpr std::uint64_t folded(std::uint64_t hash, int value) {
    return (hash * 0x100000001B3) + static_cast<std::uint64_t>(value);
}

void add_regional_pictures(PriceList& points) {
    points.set(Cuoc::NhaLau, {30, 27});
    points.set(Cuoc::NguOng, {30, 27});
}

Rules san_dinh() {
    Rules rules;
    for (const Cuoc cuoc : {Cuoc::ThienU, Cuoc::DiaU, Cuoc::ChiuU, Cuoc::UBon}) {
        rules.points.set(cuoc, {4, 1});
    }
    add_regional_pictures(rules.points);
    rules.points.set(Cuoc::PhaThien, {12, 9});
    rules.wide_chi = false;
    rules.thien_u_bach_thu = true;
    rules.picture_needs_chan = false;
    rules.thap_thanh_adds_points = true;
    rules.cut_every_round = true;
    rules.ga_chi_bach_thu = 2;
    rules.ga_picture = 1;
    return rules;
}

Rules online() {
    using enum Cuoc;
    Rules rules = san_dinh();
    rules.auto_call = false;
    rules.blind_call = rules.picture_absorbs_parts = rules.pot = true;
    rules.must_call = cuoc_set(ThienU, ChiuU, UBon, BachThu, BachThuChi);
    return rules;
}

Rules make_preset(std::string_view name) {
    if (name == "san_dinh") return san_dinh();
    if (name == "online") return online();
    Rules rules;
    if (name == "dan_gian") {
        rules.faults = FaultMode::Penalize;
        rules.auto_call = false;
    } else if (name == "u_4_11") {
        rules.minimum = 4;
    } else if (name == "regional") {
        add_regional_pictures(rules.points);
        rules.points.set(Cuoc::CaNhay, {20, 17});
        rules.points.set(Cuoc::CuocDat, {20, 17});
    }
    return rules;
}

}  // namespace

PriceList::PriceList() {
    for (const Cuoc cuoc : CuocIn{kBuiltInCuoc}) {
        prices_[static_cast<std::size_t>(cuoc)] = facts_of(cuoc).price;
        if (facts_of(cuoc).price != Price{}) enabled_ |= cuoc_set(cuoc);
    }
    derive();
}

void PriceList::set(Cuoc cuoc, Price price) {
    prices_[static_cast<std::size_t>(cuoc)] = price;
    enabled_ |= cuoc_set(cuoc);
    derive();
}

void PriceList::turn_off(Cuoc cuoc) {
    prices_[static_cast<std::size_t>(cuoc)] = {};
    enabled_ &= ~cuoc_set(cuoc);
    derive();
}

void PriceList::derive() {
    // Of two cước with equal points, the one with the lower dịch leads.
    std::array<Cuoc, kCuocSlots> ascending{};
    std::ranges::generate(ascending, [code = 0]() mutable { return static_cast<Cuoc>(code++); });
    sort_few(ascending, [this](Cuoc cuoc) {
        return std::tuple((*this)[cuoc].points, -(*this)[cuoc].dich, cuoc);
    });
    for (Word order = 1; const Cuoc cuoc : ascending) {
        const Price price = (*this)[cuoc];
        lead_keys_[static_cast<std::size_t>(cuoc)] =
            (order++ * (kLeadMask + 1)) + kNoLead + static_cast<Word>(price.points - price.dich);
    }
    std::uint64_t hash = enabled_;
    for (const auto [points, dich] : prices_) hash = folded(folded(hash, points), dich);
    hash_ = static_cast<Word>(SplitMix64(hash)());
}

HousePictures::HousePictures(std::vector<HousePicture> all)
    : shared_(std::make_shared<const std::vector<HousePicture>>(std::move(all))),
      first_(shared_->data()),
      size_(static_cast<std::uint32_t>(shared_->size())) {
    for (const HousePicture& each : *shared_) winning_cards_ |= each.picture.wins_on;
}

bool HousePictures::operator==(const HousePictures& other) const {
    return std::equal(first_, first_ + size_, other.first_, other.first_ + other.size_);
}

const Rules& standard_rules() {
    return once([] { return Rules{}; });
}

const Rules& with_every_cuoc_on() {
    return once([] {
        Rules rules;
        for (const Cuoc cuoc : CuocIn{kBuiltInCuoc}) rules.points.set(cuoc, {});
        return rules;
    });
}

std::string_view key_of(Cuoc cuoc, const Rules& rules) {
    return contains(kHouseCuoc, cuoc) ? rules.pictures[cuoc].key : facts_of(cuoc).key;
}

std::optional<Cuoc> cuoc_with_key(std::string_view key, const Rules& rules) {
    for (const Cuoc cuoc : CuocIn{rules.every_cuoc()}) {
        if (key_of(cuoc, rules) == key) return cuoc;
    }
    return std::nullopt;
}

std::uint64_t hash_of(const Rules& rules) {
    int flags = (2 * rules.seats) + static_cast<int>(rules.faults);
    for (const RuleFlag& flag : kRuleFlags) flags = (2 * flags) + (rules.*flag.field ? 1 : 0);
    std::uint64_t hash = folded(rules.points.hash() ^ rules.must_call, flags);
    for (const RuleNumber& number : kRuleNumbers) hash = folded(hash, rules.*number.field);
    return SplitMix64(hash)();
}

const Rules& preset(std::string_view name) {
    const auto& all = once([] {
        std::array<Rules, kPresets.size()> made;
        std::ranges::transform(kPresets, made.begin(), make_preset);
        return made;
    });
    if (const auto number = find_key<std::size_t>(kPresets, name)) return all[*number];
    throw Error(Errc::BadRules,
                "there is no preset " + quote(name) + ": choose " + list_keys(kPresets));
}

}  // namespace chanfast
