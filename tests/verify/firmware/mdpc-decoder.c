/* Shows where the decoder ends up, which no public function does after a failure. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#ifdef LARGE
#include "../../../firmware/src/mdpcNiederreiter9857.c"
#else
#include "../../../firmware/src/mdpcNiederreiter4801.c"
#endif
/* NOLINTEND(bugprone-suspicious-include) */

int codekem_decoder_syndrome_weight(const uint8_t *cipher_text, const mdpc_key *key, workspace *w) {
  decode(w, cipher_text, 1, key);
  return finish((int)ring_weight(&w->spare), w);
}
