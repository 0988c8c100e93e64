//! Scripts.

use crate::oracle::{Case, boot, game, mix, run, scripts_agree};
use vblank_kit::prelude::*;

#[cart]
async fn count_up(total: &mut i32, steps: u32) -> i32 {
    for step in 0..steps {
        *total = mix([*total, step as i32]);
        frame().await;
    }
    steps as i32 * 2
}

#[cart]
#[budget(200)]
async fn budgeted(total: &mut i32, first: i32) {
    *total ^= first;
    wait(2).await;
    *total = mix([*total, first]);
}

#[cart]
async fn repeat(case: &mut Case, script: impl AsyncFn(&mut Case)) {
    script(case).await;
    script(case).await;
}

scripts_agree! {
    async fn a_reference_that_a_task_stores_keeps_its_referent(case) {
        #[cart]
        #[budget(99)]
        async fn put<T>(to: &mut T, value: T) { *to = value; }
        let (first, mut kept) = (case.a, &0);
        put(&mut kept, &first).await;
        let second = case.b;
        frame().await;
        case.b = second;
        case.result = *kept;
    }

    async fn locals_outlast_frames(case) {
        let (mut list, first) = ([case.a, case.b, 3], case.a / 2);
        let kept = &mut list[1];
        frame().await;
        *kept ^= 5;
        for (at, number) in list.iter().enumerate().rev() {
            wait(at as u32).await;
            case.result = mix([case.result, *number, first]);
        }
    }

    async fn scripts_await_scripts(case) {
        let mut mine = [1, 2];
        let first = count_up(&mut case.result, (case.a & 3) as u32).await;
        let second = match case.b & 1 {
            0 => count_up(&mut mine[(case.a & 1) as usize], 2).await,
            _ => 9,
        };
        budgeted(&mut case.result, second).await;
        repeat(case, async |case| { count_up(&mut case.b, 1).await; }).await;
        case.result = mix([case.result, first, second, mine[0], mine[1], case.b]);
    }

    async fn loops_that_wait_on_some_trips(case) {
        'outer: for row in 0..4 {
            for column in 0..5 {
                case.result = mix([case.result, row, column]);
                if (case.a >> column) & 1 == 1 {
                    frame().await;
                    if row == case.b & 7 {
                        break 'outer;
                    }
                    continue;
                }
                case.result ^= 1;
            }
            if (case.b >> row) & 1 == 1 {
                wait(2).await;
            }
        }
    }

    async fn endless_loops_that_always_wait(case) {
        let mut left = case.a & 7;
        loop {
            wait(2).await;
            while case.b & 3 != 0 {
                case.b >>= 2;
                case.b &= 0xffff;
                frame().await;
            }
            if left == 0 {
                return;
            }
            left -= 1;
            case.result += 1;
        }
    }
}

/// What the scripts below did, a digit at a time.
#[derive(Data, Default)]
struct Diary(i32);

#[derive(Data, Clone, Copy, Default)]
struct Body {
    age: [i32; 2],
}

#[derive(Data, Clone, Copy)]
struct Actor {
    body: Body,
    brain: Script<Body, Diary>,
}

#[cart]
async fn note(_: &mut Body, diary: &mut Diary, digit: i32, times: u32) {
    for _ in 0..times {
        diary.0 = diary.0 * 10 + digit;
        frame().await;
    }
}

#[cart]
async fn ones(me: &mut Body, diary: &mut Diary) {
    note(me, diary, 1, 3).await;
}

#[cart]
async fn age(years: &mut i32) {
    let mut own = [0, 0];
    let counter = &mut own[1];
    loop {
        *counter += 1;
        *years += *counter;
        frame().await;
    }
}

#[test]
fn scripts_run_together_and_in_a_race() {
    let game = game!(|case|
        let (mut body, mut diary, digit) = (Body::default(), Diary::default(), case.a);
        if case.b == 0 {
            all(&mut body, &mut diary, ones, async move |me, diary| note(me, diary, digit, 1).await).await;
        } else {
            race(&mut body, &mut diary, ones, async move |me, diary| note(me, diary, digit, 2).await).await;
        }
        case.result = diary.0;
    );
    let console = boot(game, &Default::default());
    assert_eq!(run(&console, 7, 0), Ok((1711, 3)));
    assert_eq!(run(&console, 7, 1), Ok((17171, 2)));
}

#[test]
fn a_stored_script_carries_on_wherever_it_is_moved() {
    let game = game!(|case|
        let side = (case.a & 1) as usize;
        let ageing = Script::new(async move |me: &mut Body, _: &mut Diary| age(&mut me.age[side]).await);
        let mut actors = [Actor { body: Body::default(), brain: ageing }, Actor { body: Body::default(), brain: Script::new(ones) }];
        let mut diary = Diary::default();
        for _ in 0..5 {
            for actor in &mut actors {
                actor.brain.resume(&mut actor.body, &mut diary);
            }
            actors.swap(0, 1);
        }
        let running = actors[0].brain.is_running() as i32 + 2 * actors[1].brain.is_running() as i32;
        case.result = mix([actors[1].body.age[0], actors[1].body.age[1], diary.0, running]);
    );
    let console = boot(game, &Default::default());
    assert_eq!(run(&console, 0, 0), Ok((mix([15, 0, 111, 2]), 0)));
    assert_eq!(run(&console, 1, 0), Ok((mix([0, 15, 111, 2]), 0)));
}
