// The catalogue of phrases.
#include "capi/boundary.hpp"
#include "capi/values.hpp"
#include "table/explain.hpp"

using namespace chanfast;
using namespace chanfast::capi;

namespace {

Voice to_voice(const char* options, const chanfast_rules* rules) {
    const json::Value given = json::parse(options != nullptr ? options : "{}");
    return {given.object("the options"), rules != nullptr ? &to_rules(rules) : nullptr};
}

}  // namespace

int32_t chanfast_explain(const char* subject, const char* options, const chanfast_rules* rules,
                         char* text, int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        const json::Value what = json::parse(text_at(subject, "subject"));
        put_text(explain(what, to_voice(options, rules)), text, capacity, needed);
    });
}

int32_t chanfast_phrases(const char* options, const chanfast_rules* rules, char* json,
                         int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](auto& out) { to_voice(options, rules).write_phrases(out); });
}
