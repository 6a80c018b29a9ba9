// The native methods of chanfast.Native, in the order of chanfast.h.
#include "methods.hpp"

namespace chanfast::jni {
namespace {

jstring JNICALL version(JNIEnv* env, jclass) { return env->NewStringUTF(chanfast_version()); }

jlong JNICALL address_of(JNIEnv* env, jclass, jobject buffer) {
    return reinterpret_cast<jlong>(env->GetDirectBufferAddress(buffer));
}

void JNICALL free_at(JNIEnv*, jclass, jlong address) { Owned::all().free(address); }

std::vector<Method> methods() {
    return {
        {"addressOf", "(Ljava/nio/Buffer;)J", address_of},
        {"free", "(J)V", free_at},
        {"version", "()Ljava/lang/String;", version},
        method<chanfast_fault_describe, Many>("faultDescribe"),

        method<chanfast_rules_load, One>("rulesLoad"),
        method<chanfast_rules_save, Many>("rulesSave"),
        method<chanfast_rules_presets, Many>("rulesPresets"),
        method<chanfast_rules_callable_cuoc, Many>("rulesCallableCuoc"),

        method<chanfast_explain, Many>("explain"),
        method<chanfast_phrases, Many>("phrases"),

        method<chanfast_cards_parse, Many>("cardsParse"),
        method<chanfast_cards_format, Many>("cardsFormat"),
        method<chanfast_hand_parse, One>("handParse"),
        method<chanfast_hand_format, Many>("handFormat"),
        method<chanfast_hand_is_win, One>("handIsWin"),
        method<chanfast_hand_distance, One>("handDistance"),
        method<chanfast_hand_waits, One>("handWaits"),
        method<chanfast_hand_improving, One>("handImproving"),
        method<chanfast_hand_discards, Many>("handDiscards"),
        method<chanfast_hand_decompose, One>("handDecompose"),
        method<chanfast_hand_arrange, One>("handArrange"),

        method<chanfast_hand_score, One>("handScore"),
        method<chanfast_call_parse, One>("callParse"),
        method<chanfast_call_format, Many>("callFormat"),
        method<chanfast_call_score, One>("callScore"),
        method<chanfast_call_judge, One>("callJudge"),
        method<chanfast_call_audit, Many>("callAudit"),

        method<chanfast_batch_is_win, Nothing>("batchIsWin"),
        method<chanfast_batch_distance, Nothing>("batchDistance"),
        method<chanfast_batch_waits, Nothing>("batchWaits"),
        method<chanfast_batch_decompose, Nothing>("batchDecompose"),
        method<chanfast_batch_score, Nothing>("batchScore"),
        method<chanfast_batch_validate, Nothing>("batchValidate"),
        method<chanfast_batch_pack, One>("batchPack"),
        method<chanfast_batch_deal, Nothing>("batchDeal"),

        method<chanfast_move_parse, One>("moveParse"),
        method<chanfast_move_format, Many>("moveFormat"),

        method<chanfast_table_new, One>("tableNew"),
        method<chanfast_table_load, One>("tableLoad"),
        method<chanfast_table_save, Many>("tableSave"),
        method<chanfast_table_save_with_result, Many>("tableSaveWithResult"),
        method<chanfast_table_copy, One>("tableCopy"),
        method<chanfast_table_set_data, Nothing>("tableSetData"),
        method<chanfast_table_discrepancies, Many>("tableDiscrepancies"),
        method<chanfast_table_rules, One>("tableRules"),
        method<chanfast_table_hand, One>("tableHand"),
        method<chanfast_table_pending, Many>("tablePending"),
        method<chanfast_table_legal_moves, Many>("tableLegalMoves"),
        method<chanfast_table_default_move, One>("tableDefaultMove"),
        method<chanfast_table_prompt, One>("tablePrompt"),
        method<chanfast_table_holds, One>("tableHolds"),
        method<chanfast_table_answer, Nothing>("tableAnswer"),
        method<chanfast_table_report, Nothing>("tableReport"),
        method<chanfast_table_view, Many>("tableView"),
        method<chanfast_table_paced_view, Many>("tablePacedView"),
        method<chanfast_table_events, Many>("tableEvents"),
        method<chanfast_table_result, Many>("tableResult"),
        method<chanfast_table_claimed_win, One>("tableClaimedWin"),

        method<chanfast_match_new, One>("matchNew"),
        method<chanfast_match_new_with_players, One>("matchNewWithPlayers"),
        method<chanfast_match_load, One>("matchLoad"),
        method<chanfast_match_save, Many>("matchSave"),
        method<chanfast_match_table, One>("matchTable"),
        method<chanfast_match_round, One>("matchRound"),
        method<chanfast_match_totals, Many>("matchTotals"),
        method<chanfast_match_next_round, Nothing>("matchNextRound"),
        method<chanfast_match_next_round_under, Nothing>("matchNextRoundUnder"),
        method<chanfast_match_join, Nothing>("matchJoin"),
        method<chanfast_match_leave, Nothing>("matchLeave"),
        method<chanfast_match_replace, Nothing>("matchReplace"),
        method<chanfast_match_buy_in, One>("matchBuyIn"),
        method<chanfast_match_close, Nothing>("matchClose"),
        method<chanfast_match_transfers, Many>("matchTransfers"),
        method<chanfast_match_standing, Many>("matchStanding"),

        method<chanfast_bot_new, One>("botNew"),
        method<chanfast_bot_move, One>("botMove"),
        method<chanfast_table_advise, Many>("tableAdvise"),
        method<chanfast_events_advise, Many>("eventsAdvise"),

        method<chanfast_room_new, One>("roomNew"),
        method<chanfast_room_load, One>("roomLoad"),
        method<chanfast_room_save, Many>("roomSave"),
        method<chanfast_room_match, One>("roomMatch"),
        method<chanfast_room_enter, Nothing>("roomEnter"),
        method<chanfast_room_exit, Nothing>("roomExit"),
        method<chanfast_room_sit, Nothing>("roomSit"),
        method<chanfast_room_leave, Nothing>("roomLeave"),
        method<chanfast_room_ready, Nothing>("roomReady"),
        method<chanfast_room_pause, Nothing>("roomPause"),
        method<chanfast_room_resume, Nothing>("roomResume"),
        method<chanfast_room_play, Nothing>("roomPlay"),
        method<chanfast_room_tick, Nothing>("roomTick"),
        method<chanfast_room_close, Nothing>("roomClose"),
        method<chanfast_room_update, Many>("roomUpdate"),
        method<chanfast_room_wake_at, One>("roomWakeAt"),
        method<chanfast_room_in_play, One>("roomInPlay"),
        method<chanfast_room_state, Many>("roomState"),
        method<chanfast_room_transfers, Many>("roomTransfers"),
    };
}

jclass find_class(JNIEnv* env, const char* name) {
    jclass found = env->FindClass(name);
    check(env);
    return found;
}

void find_fields(JNIEnv* env) {
    const auto field = [env](jclass owner, const char* name, const char* signature) {
        jfieldID found = env->GetFieldID(owner, name, signature);
        check(env);
        return found;
    };
    jclass batch = find_class(env, "chanfast/Batch");
    fields = {.address = field(find_class(env, "chanfast/Handle"), "address", "J"),
              .rows = field(batch, "rows", "I"),
              .cards = field(batch, "cards", "Ljava/nio/ByteBuffer;"),
              .card_columns = field(batch, "cardColumns", "I"),
              .melds = field(batch, "melds", "Ljava/nio/ByteBuffer;"),
              .meld_columns = field(batch, "meldColumns", "I"),
              .packed = field(batch, "packed", "Lchanfast/Handle;")};
}

void register_methods(JNIEnv* env) {
    jclass native = find_class(env, kNativeClass);
    for (Method& each : methods()) {
        const JNINativeMethod entry{each.name.data(), each.signature.data(), each.address};
        env->RegisterNatives(native, &entry, 1);
        check(env);
    }
}

}  // namespace
}  // namespace chanfast::jni

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void*) {
    JNIEnv* env = nullptr;
    if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_10) != JNI_OK) return JNI_ERR;
    try {
        chanfast::jni::find_fields(env);
        chanfast::jni::register_methods(env);
        return JNI_VERSION_10;
    } catch (...) {
        return JNI_ERR;
    }
}

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM*, void*) { chanfast::jni::Owned::all().free_all(); }
