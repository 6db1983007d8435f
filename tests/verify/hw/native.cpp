// A natively compiled model as a Node addon. It offers the calls of hw/sim's harness that drive a core.
#include <node_api.h>

#include "harness.cpp"
#include "verilated.cpp"
#include "verilated_threads.cpp"

extern "C" void make_Vcore(int junk_seed);

namespace {

napi_value argument(napi_env env, napi_callback_info call) {
  std::size_t count = 1;
  napi_value value;
  napi_get_cb_info(env, call, &count, &value, nullptr, nullptr);
  return value;
}

// Gives a view of the port's own bytes.
napi_value call_port(napi_env env, napi_callback_info call) {
  napi_get_value_string_utf8(env, argument(env, call), names, sizeof names, nullptr);
  const VerilatedVar *found = lookup("TOP.TOP", names);
  napi_value view = nullptr;
  if (found != nullptr) {
    napi_create_external_buffer(env, found->totalSize(), found->datap(), nullptr, nullptr, &view);
  }
  return view;
}

napi_value call_advance(napi_env env, napi_callback_info call) {
  std::uint32_t limit = 0;
  napi_get_value_uint32(env, argument(env, call), &limit);
  napi_value cycles;
  napi_create_uint32(env, advance(limit, nullptr, 0), &cycles);
  return cycles;
}

template <void (*action)()>
napi_value call_action(napi_env, napi_callback_info) {
  action();
  return nullptr;
}

}  // namespace

// The model starts with junk in its registers and memories.
NAPI_MODULE_INIT() {
  make_Vcore(1);
  const napi_property_descriptor calls[] = {
      {"port", nullptr, call_port},
      {"advance", nullptr, call_advance},
      {"settle", nullptr, call_action<settle>},
      {"tick", nullptr, call_action<tick>},
  };
  napi_define_properties(env, exports, std::size(calls), calls);
  return exports;
}
