#include <codekem/hqc3v51.h>

#define SET(name) codekem_hqc3v51_##name
#define LENGTH(name) CODEKEM_HQC3V51_##name##_BYTES

#define RING_BITS 35851
#define HQC_KEY_WEIGHT 101
#define HQC_NOISE_WEIGHT 114
#define HQC_MESSAGE_BYTES 24
#define HQC_SYMBOLS 56
#define HQC_COPIES 5

#include "hqc/api.h"
