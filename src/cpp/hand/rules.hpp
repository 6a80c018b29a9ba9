// House rules. docs/rules.md says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hand/cuoc.hpp"

namespace chanfast {

// The largest call has 45 cước and 1,205 gà, so at these limits three seats' payments fit 31 bits.
inline constexpr int kMaxPoints = 100'000;
inline constexpr int kMaxGa = 100;

inline constexpr int kMaxSeats = 4;

/// The price of each cước, kept ready for scoring. It starts as the standard list.
class PriceList {
public:
    PriceList();

    CHANFAST_INLINE Price operator[](Cuoc cuoc) const {
        return prices_[static_cast<std::size_t>(cuoc)];
    }
    CHANFAST_INLINE CuocSet enabled() const { return enabled_; }
    bool is_on(Cuoc cuoc) const { return contains(enabled_, cuoc); }

    /// Of the cước in a call, the one with the largest key leads. A key also carries what leading
    /// adds to its dịch, offset by kNoLead, the key of no cước at all:
    ///
    ///     bit   22..18 |        17..0
    ///            order | points - dịch + kNoLead
    CHANFAST_INLINE Word lead_key(Cuoc cuoc) const {
        return lead_keys_[static_cast<std::size_t>(cuoc)];
    }
    static constexpr Word kNoLead = 1 << 17;
    static constexpr Word kLeadMask = (2 * kNoLead) - 1;
    static_assert(kMaxPoints < kNoLead);

    Word hash() const { return hash_; }

    void set(Cuoc cuoc, Price price);
    void turn_off(Cuoc cuoc);

    bool operator==(const PriceList&) const = default;

private:
    /// Works out all that follows from the prices.
    void derive();

    std::array<Price, kCuocSlots> prices_{};
    std::array<Word, kCuocSlots> lead_keys_{};
    CuocSet enabled_ = 0;
    Word hash_ = 0;
};

struct HousePicture {
    std::string key;
    std::string name;
    Picture picture;

    bool operator==(const HousePicture&) const = default;
};

/// A house's own picture cước, in the order of their keys, which is that of their codes. They never
/// change, so copies share them.
class HousePictures {
public:
    HousePictures() = default;
    explicit HousePictures(std::vector<HousePicture> all);

    CHANFAST_INLINE std::size_t size() const { return size_; }
    CHANFAST_INLINE const HousePicture& operator[](std::size_t index) const {
        return first_[index];
    }
    const HousePicture& operator[](Cuoc cuoc) const {
        return first_[static_cast<int>(cuoc) - static_cast<int>(Cuoc::FirstHouse)];
    }
    /// The cards that any picture is won on, the built-in ones included.
    CHANFAST_INLINE CardSet winning_cards() const { return winning_cards_; }

    bool operator==(const HousePictures& other) const;

private:
    static constexpr CardSet kBuiltInCards = [] {
        CardSet cards = 0;
        for (const CuocFacts& each : kCuocFacts) cards |= each.picture.wins_on;
        return cards;
    }();

    std::shared_ptr<const std::vector<HousePicture>> shared_;
    const HousePicture* first_ = nullptr;  // For the kernels, which can call no library function.
    std::uint32_t size_ = 0;
    CardSet winning_cards_ = kBuiltInCards;
};

enum class FaultMode : std::uint8_t { Refuse, Penalize };

/// The defaults are the preset `standard`. The engine trusts the fields to be within the limits
/// that `read_rules` enforces.
struct Rules {
    int seats = kMaxSeats;
    FaultMode faults = FaultMode::Refuse;
    bool auto_call = true;
    PriceList points;

    bool wide_chi = true;
    bool thien_u_bach_thu = false;
    bool picture_needs_chan = true;
    bool thap_thanh_adds_points = false;
    bool dia_u_first_lap = false;
    bool forbid_changing_wait = true;
    bool cut_every_round = false;

    int ga_points = 5;
    int ga_chi_bach_thu = 1;
    int ga_bach_thu_chi = 1;
    int ga_picture = 0;
    bool ga_bach_dinh_needs_tom = false;
    bool ga_tam_do_needs_leo = false;

    int minimum = 2;
    int below_minimum_fine = 11;
    int fine = 12;

    bool blind_call = false;
    bool picture_absorbs_parts = false;
    bool pot = false;
    int pot_ante = 1;
    CuocSet must_call = 0;
    HousePictures pictures;

    /// The built-in cước and the house's, whether they are on or off.
    CuocSet every_cuoc() const { return kBuiltInCuoc | (points.enabled() & kHouseCuoc); }

    bool operator==(const Rules&) const = default;
};

const Rules& standard_rules();
/// Rules that allow the calls of all rules without pictures of their own.
const Rules& with_every_cuoc_on();

// These know a house's own cước only if they are given its rules.
std::string_view key_of(Cuoc cuoc, const Rules& rules = with_every_cuoc_on());
std::optional<Cuoc> cuoc_with_key(std::string_view key, const Rules& rules = with_every_cuoc_on());

inline const Picture& picture_of(Cuoc cuoc, const Rules& rules) {
    return contains(kHouseCuoc, cuoc) ? rules.pictures[cuoc].picture : facts_of(cuoc).picture;
}

// The fields by their keys, apart from seats, faults, points, must_call and pictures.
struct RuleFlag {
    std::string_view key;
    bool Rules::* field;
};

struct RuleNumber {
    std::string_view key;
    int Rules::* field;
    int limit;
};

inline constexpr auto kRuleFlags = std::to_array<RuleFlag>({
    {"auto_call", &Rules::auto_call},
    {"wide_chi", &Rules::wide_chi},
    {"thien_u_bach_thu", &Rules::thien_u_bach_thu},
    {"picture_needs_chan", &Rules::picture_needs_chan},
    {"thap_thanh_adds_points", &Rules::thap_thanh_adds_points},
    {"dia_u_first_lap", &Rules::dia_u_first_lap},
    {"forbid_changing_wait", &Rules::forbid_changing_wait},
    {"cut_every_round", &Rules::cut_every_round},
    {"ga_bach_dinh_needs_tom", &Rules::ga_bach_dinh_needs_tom},
    {"ga_tam_do_needs_leo", &Rules::ga_tam_do_needs_leo},
    {"blind_call", &Rules::blind_call},
    {"picture_absorbs_parts", &Rules::picture_absorbs_parts},
    {"pot", &Rules::pot},
});

inline constexpr auto kRuleNumbers = std::to_array<RuleNumber>({
    {"ga_points", &Rules::ga_points, kMaxPoints},
    {"ga_chi_bach_thu", &Rules::ga_chi_bach_thu, kMaxGa},
    {"ga_bach_thu_chi", &Rules::ga_bach_thu_chi, kMaxGa},
    {"ga_picture", &Rules::ga_picture, kMaxGa},
    {"minimum", &Rules::minimum, kMaxPoints},
    {"below_minimum_fine", &Rules::below_minimum_fine, kMaxPoints},
    {"fine", &Rules::fine, kMaxPoints},
    {"pot_ante", &Rules::pot_ante, kMaxPoints},
});

inline constexpr std::array<std::string_view, 2> kFaultModes{"refuse", "penalize"};

/// The same for rules that are equal. It may change in any release.
std::uint64_t hash_of(const Rules& rules);

/// Stored records and rules files name these, so what each means never changes.
inline constexpr auto kPresets = std::to_array<std::string_view>(
    {"standard", "dan_gian", "u_4_11", "regional", "san_dinh", "online"});

/// Throws BadRules for an unknown name.
const Rules& preset(std::string_view name);

}  // namespace chanfast
