#include <codekem/hqc5v51.h>

#define SET(name) codekem_hqc5v51_##name
#define LENGTH(name) CODEKEM_HQC5V51_##name##_BYTES

#define RING_BITS 57637
#define HQC_KEY_WEIGHT 132
#define HQC_NOISE_WEIGHT 150
#define HQC_MESSAGE_BYTES 32
#define HQC_SYMBOLS 90
#define HQC_COPIES 5

#include "hqc/api.h"
