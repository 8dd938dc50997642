// Written for these tests, to hold one of each shape of line.
#map = affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>
!pair = !llvm.struct<(ptr, array<4 x i8>)>
module @m attributes {gpu.container_module, flag = true} {
  func.func private @f(%arg0: tensor<4x?xbf16>, %m: memref<*xf8E4M3FN>) -> vector<[4]xi1> {
    %c-1_i32 = arith.constant -1 : i32 loc(#loc3)
    %nan = arith.constant dense<0x7FC00000> : tensor<2x0xf32>
    %0:2 = scf.for %i = %lo to %hi step %c1 iter_args(%a = %x) -> (f32, index) {
      %p = arith.cmpi slt, %0#1, %i : index
      scf.yield %a, %i : f32, index
    } {tt.unroll = 2 : si64}
    %a, %b = "future.op"(%0#0) <{name = "a // b"}> ({
    ^bb0(%v: !future.thing<3>):
      "future.yield"() : () -> ()
    }) : (f32) -> (f32, none)
    %r = call @"odd name"(%a) : (f32) -> f32
    cf.cond_br %p, ^bb1, ^exit(%r : f32)
    scf.if %p { %1 = math.sqrt %r : f32 }
    return
  }
}
