;; Written for these tests, to hold one of each shape of line.
(module
  (; a comment
     of two lines ;)
  (import "env" "log" (func $log (;0;) (param i32)))
  (func $sum (param $n i32) (result f64)
    (loop $again
      (br_if $again (i32.load offset=8 (local.get $n))))
    call $log
    f64.const -0x1.8p+3))
