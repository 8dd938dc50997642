// The tokens that assembly shares with disassembly.

import { re, words } from "../common.js";

const x86 = words(String.raw`[re]?([abcd]x|[sd]i|[sb]p|ip) [abcd][lh] ([sd]i|[sb]p)l r\d+[bwd]? [xyz]mm\d+`);
const arm = words(String.raw`[xw]zr [xwbhsdqvzpk]\d+(\.\d*[bhsdq]|\/[mz])? lr pc fp`);
const riscv = words(String.raw`zero ra [gt]p [at]\d+ f[ast]?\d+`);
const amdgpu = words(String.raw`[sva]\[\d+:\d+\] (vcc|exec)(_lo|_hi)? m\d+ scc`);
const sass = /(U?[RP](\d+|[ZT])|SRZ|SR_\w+|S?B\d+)(\.\w+)*/;

export const register = re`%\w+|${x86}|${arm}|${riscv}|${amdgpu}|${sass}`;

export const size = words("byte word [dqxyz]word [xyz]mmword ptr BYTE WORD [DQ]WORD [XYZ]MMWORD PTR");

export const modifier = words(String.raw`
  @\w+ #?:\w+: %((t?p|pc)rel_|got_pcrel_)?(hi|lo|add)
  eq ne [lg][te] h[is] l[os] mi pl ls[lr] asr ror [su]xt[bhwx] mul vl
  off offen glc slc (vm|lgkm|exp)cnt`);

export const prefix = words("lock rep(n?[ez])? notrack");
