//! Pools, rosters and queues, against `Vec`.

use vblank_kit::prelude::*;

/// Neither `Default` nor `Copy`.
#[derive(Data, Debug, PartialEq)]
struct Plain(u32);

#[test]
fn a_pool_behaves_as_a_vec_with_a_limit() {
    let mut dice = fastrand::Rng::with_seed(2);
    let (mut pool, mut model) = (Pool::<Plain, 6>::default(), Vec::new());
    for next in 0..5000 {
        let index = dice.usize(..7);
        match dice.u8(..10) {
            0 => assert_eq!(pool.pop(), model.pop()),
            1 if index < model.len() => assert_eq!(pool.remove(index), model.remove(index)),
            2 if index < model.len() => {
                assert_eq!(pool.swap_remove(index), model.swap_remove(index));
            }
            3 => {
                let keep = |item: &mut Plain| {
                    item.0 += 1;
                    !item.0.is_multiple_of(3)
                };
                pool.retain(keep);
                model.retain_mut(keep);
            }
            4 => {
                pool.truncate(index);
                model.truncate(index);
            }
            _ => {
                assert_eq!(pool.push(Plain(next)), model.len() < 6);
                model.push(Plain(next));
                model.truncate(6);
            }
        }
        assert_eq!(pool.as_slice(), model);
        assert_eq!(pool.get(index), model.get(index));
        assert_eq!(
            (pool.is_full(), pool.room()),
            (model.len() == 6, 6 - model.len())
        );
    }
}

#[test]
#[should_panic = "index out of bounds"]
fn a_place_past_the_last_item_cannot_be_read() {
    let mut pool = Pool::<u8, 4>::default();
    pool.push(1);
    let _ = pool[1];
}

fn check_roster<const N: usize>() {
    let mut dice = fastrand::Rng::with_seed(3);
    let (mut roster, mut model) = (Roster::<Plain, N>::default(), Vec::<(Id, u32)>::new());
    let mut given = vec![Id::NONE];
    for next in 0..300 {
        match dice.u8(..8) {
            0 => {
                roster.retain(|item| item.0 % 5 != next % 5);
                model.retain(|(_, item)| item % 5 != next % 5);
            }
            1 if !model.is_empty() => {
                let (id, item) = model.remove(dice.usize(..model.len()));
                assert_eq!(
                    [roster.remove(id), roster.remove(id)],
                    [Some(Plain(item)), None]
                );
            }
            _ => {
                let id = roster.push(Plain(next));
                assert_eq!(id.is_some(), model.len() < N);
                model.extend(id.map(|id| (id, next)));
                given.extend(id);
            }
        }
        for &id in &given {
            let expected = model.iter().find(|entry| entry.0 == id);
            assert_eq!(
                roster.get(id).map(|item| item.0),
                expected.map(|entry| entry.1)
            );
        }
        let odd = model.iter().filter(|entry| entry.1 % 2 == 1);
        assert_eq!(
            roster.lowest(|item| (item.0 % 2 == 1).then_some(item.0 as i32 % 7)),
            odd.min_by_key(|entry| entry.1 % 7)
                .map_or(Id::NONE, |entry| entry.0)
        );
    }
}

#[test]
fn the_id_at_a_place_follows_the_item_that_is_there() {
    let mut roster = Roster::<u8, 4>::default();
    let ids = [7, 8, 9].map(|item| roster.push(item).unwrap());
    roster.remove(ids[0]);
    assert_eq!([roster.id_at(0), roster.id_at(1)], [ids[1], ids[2]]);
    assert!(std::panic::catch_unwind(|| roster.id_at(2)).is_err());
}

#[test]
fn an_id_finds_its_item_until_it_has_gone() {
    check_roster::<1>();
    check_roster::<7>();
    check_roster::<8>();
}

#[test]
fn a_queue_releases_its_oldest_up_to_the_cap() {
    let mut queue = SpawnQueue::<Plain, 4>::default();
    assert_eq!(
        [1, 2, 3, 4, 5].map(|n| queue.push(Plain(n))),
        [true, true, true, true, false]
    );
    let mut spawned = Vec::new();
    queue.release(3, |item| spawned.push(item.0));
    assert_eq!((&spawned[..], queue.len()), (&[1, 2, 3][..], 1));
    queue.push(Plain(6));
    queue.release(3, |item| spawned.push(item.0));
    assert_eq!((&spawned[..], queue.len()), (&[1, 2, 3, 4, 6][..], 0));
}

#[test]
fn a_pool_inserts_extends_and_sorts_as_a_vec_with_a_limit() {
    let mut pool = Pool::<(u8, char), 5>::default();
    assert!(
        pool.extend([(2, 'a'), (1, 'b')]) && pool.insert(0, (2, 'c')) && pool.insert(3, (0, 'd'))
    );
    assert!(!pool.extend([(1, 'e'), (9, 'f')]) && !pool.insert(0, (9, 'g')));
    assert!(pool.contains(&(1, 'e')) && !pool.contains(&(9, 'f')));
    let letters = |pool: &Pool<(u8, char), 5>| String::from_iter(pool.iter().map(|it| it.1));
    assert_eq!(
        (letters(&pool), pool.first(), pool.last()),
        ("cabde".into(), Some(&(2, 'c')), Some(&(1, 'e')))
    );
    pool.sort_by_key(|it| it.0);
    assert_eq!(letters(&pool), "dbeca");
    pool.last_mut().unwrap().0 = 0;
    pool.sort();
    assert_eq!(letters(&pool), "adbec");
    pool.sort_by(|a, b| b.1.cmp(&a.1));
    assert_eq!(letters(&pool), "edcba");
}
